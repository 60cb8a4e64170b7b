// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "timing.h"
#include "workloads.h"

#include <gnuradio/top_block.h>

/// Measurements through the scheduler.
namespace gr::cudsp::bench {

void connect(top_block& graph,
             block_sptr source,
             const chain& blocks,
             const block_sptr& sink);

// Free-running, in input GS/s: free_running.cc.

/// From a source that costs nothing into a null sink, once under way.
double flowgraph_rate(const workload& job, const chain& blocks);

/// From the stock file source, on a cached file.
double rate_behind_file(const workload& job, const chain& blocks);

/// Throws unless our blocks give the right output.
void check_flowgraph(const workload& job);

// Paced: paced.cc.

/// Seconds from each write of a paced source until the sink has it all.
std::vector<double> delays(const workload& job,
                           const chain& blocks,
                           double sample_rate,
                           int samples_per_write,
                           int writes);

/// The most seconds of signal between a free source and a sink that sets the pace.
double queued_time(const workload& job, const chain& blocks, double sample_rate);

/// The share of one core that the process uses while no samples come.
double idle_load(const workload& job);

} // namespace gr::cudsp::bench
