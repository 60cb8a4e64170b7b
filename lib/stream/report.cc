// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/report.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace gr::cudsp::stream {

void warn(const std::string& text) { std::fprintf(stderr, "cudsp: %s\n", text.c_str()); }

void end_process(const std::string& block, const std::exception& fault)
{
    static std::mutex first_fault;
    first_fault.lock();

    // Flushing saves what file sinks have accepted, but a blocked pipe would stall it.
    std::thread([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        std::_Exit(fault_status);
    }).detach();
    warn("fatal fault in " + block + ", so its output is incomplete: " + fault.what());
    std::fflush(nullptr);
    std::_Exit(fault_status);
}

} // namespace gr::cudsp::stream
