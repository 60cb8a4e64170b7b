// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/complex.h"
#include "engine/divisor.h"

namespace gr::cudsp::fft {

/// The pointwise step before a transform: the window and the shift. `Out` is `In`, or
/// complex. The weights are complex where a forward shift needs more than signs.
template <class In, class Out, class Weight>
struct weighing {
    const In* in;
    Out* out;
    const Weight* weights;
    divisor size;
    uint32_t first; ///< The point that an inverse shift brings to the front.

    CUDSP_PORTABLE Out read(size_t /*channel*/, size_t i) const
    {
        const auto at = static_cast<uint32_t>(i);
        const uint32_t point = size.divide(at).rest;
        const uint32_t source =
            point + first - (point + first < size.value() ? 0 : size.value());
        if constexpr (std::is_arithmetic_v<In>)
            return Out{weights[source] * in[at - point + source]};
        else
            return in[at - point + source] * weights[source];
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, Out value) const
    {
        out[i] = value;
    }
};

} // namespace gr::cudsp::fft
