// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"

namespace gr::cudsp::iir {

template <class Sample>
using wide_t = std::conditional_t<std::is_same_v<Sample, float>, double, double2>;

/// A batch's input behind the feed-forward taps.
struct feed_forward {
    signal_view signal;
    const double* taps;
    int tap_count;

    /// Adds the sums at `Count` positions from `first` on, `step` apart.
    template <class Sample, int Count>
    CUDSP_DEVICE void add_to(wide_t<Sample> (&sums)[Count], int64_t first, int step) const
    {
        for (int k = 0; k < tap_count; ++k) {
            Sample samples[Count];
            load_strided(samples, signal, first - k, step);
#pragma unroll
            for (int i = 0; i < Count; ++i)
                sums[i] = multiply_add(taps[k], widen(samples[i]), sums[i]);
        }
    }
};

} // namespace gr::cudsp::iir
