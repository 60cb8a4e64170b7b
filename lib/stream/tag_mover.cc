// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/tag_mover.h"

#include <gnuradio/block_detail.h>

#include <utility>

namespace gr::cudsp::stream {

void tag_mover::restart(size_t lead_in)
{
    d_shift = lead_in;
    if (d_policy)
        d_owner.set_tag_propagation_policy(*std::exchange(d_policy, {}));
    // The scheduler refuses ports that do not pair up.
    if (d_owner.tag_propagation_policy() == gr::block::TPP_ONE_TO_ONE &&
        d_owner.detail()->ninputs() != d_owner.detail()->noutputs())
        take_over();
}

void tag_mover::take_over()
{
    const auto policy = d_owner.tag_propagation_policy();
    if (policy == gr::block::TPP_ALL_TO_ALL || policy == gr::block::TPP_ONE_TO_ONE) {
        d_owner.set_tag_propagation_policy(gr::block::TPP_CUSTOM);
        d_policy = policy;
    }
}

void tag_mover::move(const cutter& cuts, counts position, uint64_t inputs)
{
    if (!d_policy)
        return;
    const auto detail = d_owner.detail();
    std::vector<tag_t> tags;
    for (int in = 0; in < detail->ninputs(); ++in) {
        detail->get_tags_in_range(tags, in, position.in, position.in + inputs,
                                  d_owner.unique_id());
        for (auto& tag : tags) {
            tag.offset = std::max(cuts.output_near(tag.offset + d_shift), position.out);
            for (int out = 0; out < detail->noutputs(); ++out)
                if (out == in || d_policy == gr::block::TPP_ALL_TO_ALL)
                    detail->add_item_tag(out, tag);
        }
    }
}

} // namespace gr::cudsp::stream
