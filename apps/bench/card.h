// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "stream/device.h"
#include "workloads.h"

namespace gr::cudsp::bench {

/// Measurements on the card, without the scheduler. Those of a workload check it first.
class card_bench
{
public:
    explicit card_bench(stream::device& card);

    /// Bytes read plus bytes written, in GB/s.
    double copy_rate();

    /// GB/s each way.
    double bus_rate(bool up, bool down);

    /// Input GS/s, with the samples on the card and state carried from call to call.
    /// Calls have up to `most_items`.
    double
    kernel_rate(const workload& job, double seconds = 0.1, size_t most_items = SIZE_MAX);

    /// Seconds from each call's samples in pinned host memory to its outputs there,
    /// with a pause before each call.
    std::vector<double> call_times(const workload& job, size_t items, size_t calls);

    /// Convolver channels that keep up, each with a response of its own.
    struct channel_counts {
        double fit_in_memory;
        double on_average; ///< Of those.
        double never_late;
    };
    channel_counts real_time_channels(size_t taps, size_t period, double sample_rate);

private:
    stream::device& d_card;
    std::unique_ptr<stream::queue> d_queue;
    std::shared_ptr<std::byte> d_in; ///< Holds random_floats().
    std::shared_ptr<std::byte> d_out;
};

/// Prints the FIR engine's rate over tap counts, rates and types, and returns the number
/// of cliffs: shapes under half the rate of a costlier neighbour.
int sweep_fir(card_bench& card);

} // namespace gr::cudsp::bench
