// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "stream/device.h"
#include "workloads.h"

#include <gnuradio/top_block.h>

#include <algorithm>
#include <chrono>

/// The measurements. Those of a workload check its output first, and give input GS/s.
namespace gr::cudsp::bench {

inline double now()
{
    return std::chrono::duration<double>(
               std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

inline double quantile(std::vector<double> values, double share)
{
    std::sort(values.begin(), values.end());
    return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

// On the card, without the scheduler: card_rows.cc.

/// Bytes read plus bytes written, in GB/s.
double device_copy_rate(stream::device& card);

/// GB/s each way.
double bus_rate(stream::device& card, bool up, bool down);

/// With the samples on the card, and state carried from call to call.
double kernel_rate(stream::device& card, const workload& job);

// Free-running flowgraphs: flowgraph_rows.cc.

/// From a source that costs nothing into a null sink, once under way.
double flowgraph_rate(const workload& job, const std::vector<block_sptr>& blocks);

/// From the stock file source, on a cached file.
double rate_behind_file(const workload& job, const std::vector<block_sptr>& blocks);

void check_flowgraph(const workload& job);

// Paced flowgraphs: response_rows.cc.

/// Seconds from each write of a paced source until the sink has it all.
std::vector<double> delays(const workload& job,
                           const std::vector<block_sptr>& blocks,
                           double sample_rate,
                           int samples_per_write,
                           int writes);

/// The most seconds of signal between a free source and a sink that sets the pace.
double queued_time(const workload& job,
                   const std::vector<block_sptr>& blocks,
                   double sample_rate);

/// The share of one core that the process uses while no samples come.
double idle_load(const workload& job);

void connect(top_block& graph,
             block_sptr source,
             const std::vector<block_sptr>& blocks,
             const block_sptr& sink);

} // namespace gr::cudsp::bench
