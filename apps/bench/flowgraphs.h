// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "timing.h"
#include "workloads.h"

#include <gnuradio/top_block.h>

/// Measurements through the scheduler.
namespace gr::cudsp::bench {

void connect(top_block& graph,
             basic_block_sptr source,
             const chain& blocks,
             const block_sptr& sink);

// Free-running, in input GS/s: free_running.cc.

/// A file in the page cache, of `repeats` times the same bytes, until it is destroyed.
class temporary_file
{
public:
    temporary_file(const void* data, size_t bytes, int repeats = 1);
    std::string path() const;

private:
    std::unique_ptr<FILE, int (*)(FILE*)> d_file;
};

/// Items a second into a null sink, once under way.
double
steady_output_rate(const basic_block_sptr& source, const chain& blocks, size_t out_size);

/// From a source that costs nothing into a null sink, once under way.
double flowgraph_rate(const workload& job, const chain& blocks);

/// From the stock file source, on a cached file.
double rate_behind_file(const workload& job, const chain& blocks);

/// Throws unless our blocks give the right output.
void check_flowgraph(const workload& job);

// Paced: paced.cc.

struct pace {
    double items_a_second;
    size_t items_a_write; ///< They must give a whole number of outputs.
    double seconds;
};

struct paced_costs {
    std::vector<double> delays; ///< Seconds from each write until the sink has it all.
    double load;                ///< The share of one core that the blocks use.
    double kept;                ///< The share of the pace that they kept up with.
};

/// Behind a source that writes like a radio. `meanwhile` is called while they run.
paced_costs run_paced(
    const chain& blocks,
    const pace& radio,
    const flow& rate = {},
    const std::function<void()>& meanwhile = [] {});

/// The most seconds of signal between a free source and a sink that sets the pace.
double queued_time(const workload& job, const chain& blocks, double sample_rate);

} // namespace gr::cudsp::bench
