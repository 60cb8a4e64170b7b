// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/report.h"

#include <gnuradio/cudsp/faults.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

namespace gr::cudsp {
namespace {

/// Never destroyed: blocks may run, and Python may be gone, when statics are.
auto& installed_handler = *new std::atomic<std::shared_ptr<fault_handler>>;

[[noreturn]] void end_process(const std::string& block, const std::string& cause)
{
    static std::mutex first_fault;
    first_fault.lock();

    // Flushing saves what file sinks have accepted, but a blocked pipe would stall it.
    std::thread([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        std::_Exit(stream::fault_status);
    }).detach();
    stream::warn("fatal fault in " + block + ", so its output is incomplete: " + cause);
    std::fflush(nullptr);
    std::_Exit(stream::fault_status);
}

} // namespace

void set_fault_handler(fault_handler handler)
{
    installed_handler =
        handler ? std::make_shared<fault_handler>(std::move(handler)) : nullptr;
}

void stream::warn(const std::string& text)
{
    std::fprintf(stderr, "cudsp: %s\n", text.c_str()); // std::print could throw.
}

void stream::report_fault(const std::string& block, const std::exception& fault)
{
    const auto handler = installed_handler.load();
    if (!handler)
        end_process(block, fault.what());
    std::packaged_task<void()> call([handler, block, cause = std::string(fault.what())] {
        try {
            (*handler)(block, cause);
        } catch (const std::exception& second) {
            end_process(block,
                        cause + "; then the fault handler failed: " + second.what());
        }
    });
    // Not for ever: the handler may wait for a flowgraph that is waiting for this thread.
    const auto called = call.get_future();
    std::thread(std::move(call)).detach();
    called.wait_for(std::chrono::milliseconds(500));
}

} // namespace gr::cudsp
