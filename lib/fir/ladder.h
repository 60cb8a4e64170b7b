// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fir/backend.h"

namespace gr::cudsp::fir {

/// Convolves a stream by a plan.
///
/// The history is the only state. What the rungs have computed ahead is a cache, so calls
/// may change size, and taps may change, at any sample.
class ladder
{
public:
    ladder(const spec& plain, const plan& layout, const backend& means);

    /// The batch gives the counts and the position, and the planes give the memory.
    void run(const batch& work,
             planes<const void> in,
             planes<void> out,
             std::optional<oscillator> turns,
             native_queue queue);

    void restart(start_kind kind);

    /// Returns the number of outputs that will be wrong, for want of older history.
    size_t inherit(const ladder& previous, native_queue queue);

    /// The most outputs in a call.
    uint64_t reach() const { return d_reach; }

private:
    /// Stages ready to run, each with its first tap.
    using stage_sum = std::vector<std::pair<size_t, std::unique_ptr<convolution>>>;

    struct ready_rung {
        size_t reach;
        stage_sum head;
        stage_sum tail;
        /// What the taps after the head add to the outputs in [first, end).
        std::shared_ptr<std::byte> ahead;
        uint64_t first = 0;
        uint64_t end = 0;
    };
    using rung_iterator = std::vector<ready_rung>::iterator;

    job job_for(const batch& work, planes<const void> in) const;
    planes<const void>
    beyond_head(rung_iterator rung, job work, uint64_t first_output, native_queue queue);
    static void add_up(const stage_sum& parts, job work, native_queue queue);

    job d_rates{}; ///< The part of a job that never changes.
    decltype(backend::apply) d_apply;
    size_t d_branch_length;
    int d_fraction_bits;
    size_t d_out_size;
    history d_history;
    stage_sum d_whole;
    std::vector<ready_rung> d_rungs;
    uint64_t d_reach = UINT64_MAX;
};

} // namespace gr::cudsp::fir
