// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/cutter.h"

#include <gnuradio/block.h>

#include <optional>

namespace gr::cudsp::stream {

/// Moves a block's tags where the scheduler would misplace them.
class tag_mover
{
public:
    explicit tag_mover(gr::block& owner) : d_owner(owner) {}

    /// Leaves the tags to the scheduler again, if it can take them. Like the scheduler,
    /// we place tags as if there were no `lead_in`.
    void restart(size_t lead_in);
    void forget_lead_in() { d_shift = 0; }

    /// From now until the next start.
    void take_over();

    /// For the `inputs` items from `position` on.
    void move(const cutter& cuts, counts position, uint64_t inputs);

private:
    gr::block& d_owner;
    /// The block's own, while we have taken over.
    std::optional<gr::block::tag_propagation_policy_t> d_policy;
    size_t d_shift = 0;
};

} // namespace gr::cudsp::stream
