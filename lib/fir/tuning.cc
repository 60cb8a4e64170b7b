// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/plan.h"

namespace gr::cudsp::fir {

/// Measured on an H200.
const profile& gpu_profile()
{
    static const profile measured = [] {
        profile p{};
        p.direct_taps = 45;
        p.direct_taps_per_input = 6;
        p.fft_sizes = {1 << 12, 1 << 16, 1 << 18, 1 << 20, 1 << 22};
        p.fused_taps = 2800;
        p.size_over_taps = 4;
        p.ladder_taps = 1 << 17;
        p.first_head = 1 << 14;
        p.shortest_head = 1 << 10;
        p.growth = 16;
        return p;
    }();
    return measured;
}

/// Measured on an AMD EPYC with AVX-512.
const profile& cpu_profile()
{
    static const profile measured = [] {
        profile p{};
        p.direct_taps = 16;
        p.direct_taps_per_input = 12;
        for (size_t size = 1 << 9; size <= 1 << 22; size *= 2)
            p.fft_sizes.push_back(size);
        p.fused_taps = 128;
        p.size_over_taps = 3;
        p.ladder_taps = 1 << 12;
        p.first_head = 1 << 10;
        p.shortest_head = 1 << 7;
        p.growth = 4;
        return p;
    }();
    return measured;
}

} // namespace gr::cudsp::fir
