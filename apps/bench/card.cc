// SPDX-License-Identifier: GPL-3.0-or-later
#include "card.h"

#include "cuda/memory.h"
#include "engine/cutter.h"
#include "stream/tuning.h"
#include "timing.h"

#include <future>

namespace gr::cudsp::bench {
namespace {

constexpr size_t array_bytes = random_float_count * sizeof(float);

std::shared_ptr<std::byte> allocate([[maybe_unused]] size_t bytes)
{
    if constexpr (CUDSP_WITH_CUDA)
        return cuda::device_memory().allocate(bytes);
    return nullptr;
}

/// The median time of a call, from rounds of several calls.
template <class Call, class Finish>
double seconds_per_call(Call call, Finish finish, double seconds = 0.1)
{
    constexpr int calls = 6;
    std::vector<double> rounds;
    for (const double end = now() + seconds; rounds.empty() || now() < end;) {
        const double start = now();
        for (int i = 0; i < calls; ++i)
            call();
        finish();
        rounds.push_back((now() - start) / calls);
    }
    return quantile(rounds, 0.5);
}

/// Random floats in pinned host memory.
struct pinned_floats {
    pinned_floats(stream::device& card, size_t count)
        : values(random_floats(), random_floats() + count),
          pin(card.pin(values.data(), count * sizeof(float)))
    {}

    std::vector<float> values;
    std::shared_ptr<void> pin;
};

/// As many engines as the card's memory holds, less one to leave CUDA some room.
std::vector<std::unique_ptr<engine>> fill_card_with(stream::device& card,
                                                    const fir::spec& filter)
{
    std::vector<std::unique_ptr<engine>> engines;
    std::mutex mutex;
    const auto fill = [&] {
        const stream::device_scope scope(&card);
        for (;;) {
            auto made = gpu_engine(filter);
            const std::scoped_lock lock(mutex);
            engines.push_back(std::move(made));
        }
    };
    // Each filler ends by an exception. The last, alone, takes what the others left.
    for (const size_t count : {8, 1}) {
        std::vector<std::future<void>> fillers(count);
        for (auto& filler : fillers)
            filler = std::async(std::launch::async, fill);
    }
    engines.resize(std::max<size_t>(engines.size(), 1) - 1);
    return engines;
}

} // namespace

card_bench::card_bench(stream::device& card)
    : d_card(card), d_queue(card.make_queue()), d_in(allocate(array_bytes)),
      d_out(allocate(array_bytes))
{
    d_queue->copy(d_in.get(), random_floats(), array_bytes);
}

double card_bench::copy_rate()
{
    return 2e-9 * array_bytes /
           seconds_per_call([&] { d_queue->copy(d_out.get(), d_in.get(), array_bytes); },
                            [&] { d_queue->finish(); });
}

double card_bench::bus_rate(bool up, bool down)
{
    constexpr size_t bytes = stream::tuning::ring_bytes;
    pinned_floats host(d_card, 2 * bytes / sizeof(float));
    const auto back = d_card.make_queue();
    const auto transfer = [&] {
        if (up)
            d_queue->copy(d_out.get(), host.values.data(), bytes);
        if (down)
            back->copy(&host.values[host.values.size() / 2], d_in.get(), bytes);
    };
    return 1e-9 * bytes / seconds_per_call(transfer, [&] {
               d_queue->finish();
               back->finish();
           });
}

double card_bench::kernel_rate(const workload& job, double seconds, size_t most_items)
{
    const counts room{array_bytes / std::max(job.in_size(), sizeof(float)),
                      array_bytes / std::max(job.out_size(), sizeof(float))};
    const size_t longest =
        job.in_length == job.out_length ? std::max(room.in, room.out) : room.in;
    // Short calls meet an engine that is made for a flowgraph's batches.
    const auto worker = job.make_engine(std::min(
        longest, std::max(most_items, stream::tuning::items_per_batch(job.in_size()))));
    const cutter cuts(job.rate, {worker->lead_in(start_kind::fresh), 0});
    counts position;
    counts step;
    const auto call = [&](size_t skipped) {
        step = cuts.step(position, {std::min(room.in - skipped, most_items), room.out},
                         worker->largest_batch(), 1);
        worker->run({{d_in.get() + skipped * job.in_size()},
                     {d_out.get()},
                     step.in,
                     step.out,
                     position.out,
                     cuts.phase_at(position)},
                    d_queue->native());
        position = position + step;
    };

    while (position.out == 0)
        call(position.in);
    job.check(
        [&](int64_t index) {
            exact value;
            d_queue->copy(&value, d_out.get() + index * job.bytes_of(job.out),
                          job.bytes_of(job.out));
            d_queue->finish();
            return samples{&value, job.out, job.doubles}[0];
        },
        step.out * job.out_length);
    const double time =
        seconds_per_call([&] { call(0); }, [&] { d_queue->finish(); }, seconds);
    return 1e-9 * static_cast<double>(step.in * job.in_length) / time;
}

std::vector<double>
card_bench::call_times(const workload& job, size_t items, size_t calls)
{
    const pinned_floats in(d_card, calls * items * job.in_size() / sizeof(float));
    pinned_floats out(d_card, calls * items * job.out_size() / sizeof(float));
    if (!in.pin)
        throw std::runtime_error("this card's kernels cannot work in host memory");
    const auto worker = job.make_engine(items);
    const auto done = d_card.make_event(false);
    std::vector<double> times;
    for (size_t first = 0; first < calls * items; first += items) {
        const batch work{{&in.values[first * job.in_size() / sizeof(float)]},
                         {&out.values[first * job.out_size() / sizeof(float)]},
                         items,
                         items,
                         first};
        sleep_for(5e-4);
        const double start = now();
        worker->run(work, d_queue->native());
        d_queue->record(*done);
        while (!done->reached()) {
        }
        times.push_back(now() - start);
    }
    job.check([&](int64_t index) { return samples{out.values.data(), job.out}[index]; },
              calls * items);
    return times;
}

card_bench::channel_counts
card_bench::real_time_channels(size_t taps, size_t period, double sample_rate)
{
    constexpr size_t width = fir::max_ports;
    fir::spec bank;
    bank.inputs = bank.outputs = width;
    bank.partition = period;
    for (size_t channel = 0; channel < width; ++channel)
        bank.add_path(random_taps(taps), channel, channel);

    std::vector<std::unique_ptr<stream::queue>> queues(4);
    std::generate(queues.begin(), queues.end(), [&] { return d_card.make_queue(); });
    auto banks = fill_card_with(d_card, bank);

    // Each period crosses the bus both ways. A run covers every rung of the ladder.
    const size_t row = period * sizeof(float);
    pinned_floats host(d_card, (banks.size() + 1) * 2 * width * period);
    uint64_t position = 0;
    const auto one_period = [&] {
        const double start = now();
        const size_t bytes = banks.size() * width * row;
        std::byte* const results = d_out.get() + bytes;
        d_queue->copy(d_out.get(), host.values.data(), bytes);
        d_queue->finish();
        batch work{std::vector<const void*>(width), std::vector<void*>(width), period,
                   period, position};
        for (size_t i = 0; i < banks.size(); ++i) {
            for (size_t channel = 0; channel < width; ++channel) {
                work.inputs[channel] = d_out.get() + (i * width + channel) * row;
                work.outputs[channel] = results + (i * width + channel) * row;
            }
            banks[i]->run(work, queues[i % queues.size()]->native());
        }
        for (const auto& queue : queues)
            queue->finish();
        d_queue->copy(&host.values[bytes / sizeof(float)], results, bytes);
        d_queue->finish();
        position += period;
        return now() - start;
    };
    for (int warm_up = 0; warm_up < 4; ++warm_up)
        one_period();
    const size_t cycle = taps / period / 4;
    const double deadline = static_cast<double>(period) / sample_rate;
    const auto channels = [&] { return static_cast<double>(banks.size() * width); };
    double mean = 0;
    for (size_t i = 0; i < cycle; ++i)
        mean += one_period() / static_cast<double>(cycle);
    channel_counts found{channels(), channels() * std::min(deadline / mean, 1.0), 0};

    for (size_t on_time = 0; on_time < cycle && !banks.empty(); ++on_time)
        if (one_period() > deadline) {
            banks.resize(banks.size() * 7 / 8);
            on_time = 0;
        }
    found.never_late = channels();
    return found;
}

} // namespace gr::cudsp::bench
