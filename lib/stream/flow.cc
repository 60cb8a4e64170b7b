// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/flow.h"

#include "engine/arithmetic.h"

#include <algorithm>

namespace gr::cudsp::stream {

using wide = __uint128_t;

cutter::cutter(const flow& shape, bool has_inputs, uint64_t lead_in)
    : d_flow(shape), d_has_inputs(has_inputs), d_lead_in(lead_in)
{}

uint64_t cutter::inputs_for(uint64_t outputs) const
{
    if (!d_has_inputs)
        return 0;
    return d_lead_in +
           ceil_div<wide>(wide{outputs} * d_flow.decimation, d_flow.interpolation);
}

uint64_t cutter::outputs_from(uint64_t inputs) const
{
    if (!d_has_inputs)
        return d_flow.length;
    return wide{inputs - d_lead_in} * d_flow.interpolation / d_flow.decimation;
}

uint64_t cutter::inputs_needed(counts position) const
{
    if (finished(position))
        return 0;
    return position.in < d_lead_in ? 1 : inputs_for(position.out + 1) - position.in;
}

counts cutter::step(counts position, counts offer, counts preferred, size_t grain) const
{
    const uint64_t inputs =
        std::min(offer.in, std::max(preferred.in, inputs_needed(position)));
    if (position.in < d_lead_in)
        return {std::min(inputs, d_lead_in - position.in), 0};

    const uint64_t end = std::min(outputs_from(position.in + inputs), d_flow.length);
    uint64_t outputs = std::min({end - position.out, offer.out, preferred.out});
    if (outputs > grain)
        outputs -= outputs % grain;
    return {inputs_for(position.out + outputs) - position.in, outputs};
}

} // namespace gr::cudsp::stream
