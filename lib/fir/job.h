// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/history.h"
#include "engine/oscillator.h"
#include "fir/spec.h"

namespace gr::cudsp::fir {

/// Where an output falls: after which input, on which branch of the taps, and how far on
/// toward the next branch.
struct position {
    int64_t newest;
    int branch;
    uint32_t fraction;
};

/// Outputs to compute: out[m] = addend[m] + the sum over k of taps[k] * signal[newest -
/// k], with the taps of the output's branch.
struct job {
    signal_view signal;
    position first;
    int first_residue; ///< The first output's number in the stream, modulo the
                       ///< interpolation.
    int64_t count;

    int interpolation;
    int64_t decimation;
    uint32_t decimation_fraction;

    planes<const void> addend; ///< Null for none. It may be `out`.
    planes<void> out;
    oscillator turns; ///< For a convolution that turns its outputs, and has no addend.

    CUDSP_PORTABLE position at(int64_t m) const
    {
        const uint64_t fine =
            first.fraction + static_cast<uint64_t>(m) * decimation_fraction;
        const uint64_t time = first.branch + m * decimation + (fine >> fraction_bits);
        const uint64_t inputs = interpolation == 1 ? time : time / interpolation;
        return {first.newest + static_cast<int64_t>(inputs),
                static_cast<int>(time - inputs * interpolation),
                static_cast<uint32_t>(fine)};
    }

    /// The inputs from the first output's newest to the last one's.
    int64_t span() const { return at(count - 1).newest - first.newest + 1; }

    template <class Sample>
    CUDSP_PORTABLE void store(int channel, int64_t m, Sample value) const
    {
        if (addend.first)
            value = value + addend.channel<const Sample>(channel)[m];
        out.channel<Sample>(channel)[m] = value;
    }
};

} // namespace gr::cudsp::fir
