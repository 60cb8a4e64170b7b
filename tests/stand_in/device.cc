// SPDX-License-Identifier: GPL-3.0-or-later
#include "device.h"

#include "stream/backend.h"
#include "stream/host_pages.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <future>
#include <map>
#include <random>
#include <thread>
#include <utility>

using namespace gr::cudsp;

namespace {

std::atomic<uint64_t> uploaded, downloaded;
std::atomic<bool> copies_always;
std::string failing_operation;
std::atomic<int> successes_left;

void attempt(const std::string& operation)
{
    if (operation == failing_operation && successes_left-- == 0)
        throw std::runtime_error("injected " + operation + " failure");
}

std::mutex rings_mutex;
std::map<const std::byte*, size_t> rings; ///< The cards' memory: starts and lengths.

bool on_a_card(const void* address)
{
    const std::scoped_lock lock(rings_mutex);
    return std::ranges::any_of(rings, [&](const auto& ring) {
        return address >= ring.first && address < ring.first + ring.second;
    });
}

using moment = std::chrono::steady_clock::time_point;

struct late_event : stream::event {
    std::shared_future<moment> point;

    bool reached() override
    {
        attempt("wait");
        if (point.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return false;
        point.get();
        return true;
    }

    double seconds_since(stream::event& earlier) override
    {
        return std::chrono::duration<double>(
                   point.get() - static_cast<late_event&>(earlier).point.get())
            .count();
    }
};

class late_queue : public stream::queue
{
public:
    ~late_queue() override
    {
        post(nullptr);
        d_thread.join();
    }

    void copy(void* to, const void* from, size_t bytes) override
    {
        const bool up = on_a_card(to);
        attempt(up ? "upload" : "download");
        (up ? uploaded : downloaded) += bytes;
        post([=] { std::memcpy(to, from, bytes); });
    }

    void launch(engine& worker, const batch& work) override
    {
        attempt("launch");
        post([&] { worker.run(work, nullptr); });
    }

    void record(stream::event& point) override
    {
        static_cast<late_event&>(point).point = end();
    }

    void await(stream::event& point) override
    {
        if (const auto now = static_cast<late_event&>(point).point; now.valid())
            post([now] { now.get(); });
    }

    void finish() override { end().wait(); }
    native_queue native() override { return nullptr; }

private:
    std::shared_future<moment> end()
    {
        const auto passed = std::make_shared<std::promise<moment>>();
        auto result = passed->get_future().share();
        post([this, passed] {
            d_fault ? passed->set_exception(std::exchange(d_fault, nullptr))
                    : passed->set_value(std::chrono::steady_clock::now());
        });
        return result;
    }

    /// A null task ends the thread.
    void post(std::function<void()> task)
    {
        const std::scoped_lock lock(d_mutex);
        d_tasks.push_back(std::move(task));
        d_posted.notify_one();
    }

    std::function<void()> take()
    {
        std::unique_lock lock(d_mutex);
        d_posted.wait(lock, [this] { return !d_tasks.empty(); });
        auto task = std::move(d_tasks.front());
        d_tasks.pop_front();
        return task;
    }

    void serve()
    {
        std::minstd_rand random(std::random_device{}());
        while (const auto task = take()) {
            if (random() % 8 == 0)
                std::this_thread::sleep_for(std::chrono::microseconds(random() % 200));
            try {
                task();
            } catch (const std::exception&) {
                d_fault = std::current_exception();
            }
        }
    }

    std::exception_ptr d_fault; ///< An engine's, until the next event tells of it.
    std::mutex d_mutex;
    std::condition_variable d_posted;
    std::deque<std::function<void()>> d_tasks;
    std::thread d_thread{[this] { serve(); }};
};

class stand_in : public stream::device
{
public:
    std::string name() const override { return "stand-in"; }
    bool runs_cuda() const override { return false; }
    void enter() override {}
    void leave() noexcept override {}

    std::unique_ptr<stream::queue> make_queue() override
    {
        return std::make_unique<late_queue>();
    }
    std::unique_ptr<stream::event> make_event(bool /*timed*/) override
    {
        return std::make_unique<late_event>();
    }

    /// Its rings wrap elsewhere than the host's.
    size_t granularity() const override { return 7 * stream::page_size(); }

    std::shared_ptr<std::byte> map_twice(size_t bytes) override
    {
        attempt("map");
        const auto pages = stream::map_host_twice(bytes);
        const std::scoped_lock lock(rings_mutex);
        rings[pages.get()] = 2 * bytes;
        return {pages.get(), [pages](const std::byte* start) {
                    const std::scoped_lock lock(rings_mutex);
                    rings.erase(start);
                }};
    }

    std::shared_ptr<void> pin(void* address, size_t /*bytes*/) override
    {
        attempt("pin");
        return {copies_always ? nullptr : address, [](void*) {}};
    }
};

} // namespace

void stand_in_install()
{
    const std::vector cards{std::make_shared<stand_in>(), std::make_shared<stand_in>()};
    stream::set_device_source(
        [cards](int index) { return stream::device_offer{cards.at(index), ""}; });
}

void stand_in_fail(const char* operation, int after)
{
    failing_operation = operation;
    successes_left = after;
}

void stand_in_copy_always(bool on) { copies_always = on; }

uint64_t stand_in_take_uploaded() { return uploaded.exchange(0); }
uint64_t stand_in_take_downloaded() { return downloaded.exchange(0); }
