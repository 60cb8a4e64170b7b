// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fir/spec.h"

namespace gr::cudsp::fir {

/// A slice of the taps, and how it is convolved.
struct stage {
    size_t first_tap = 0;
    size_t taps = 0;
    size_t fft_size = 0; ///< For overlap-save; 0 for the direct sum.

    /// The samples that each FFT segment shares with the one before, and the new ones.
    size_t overlap() const;
    size_t hop() const { return fft_size - overlap(); }
};

/// Stages whose outputs add up.
using stages = std::vector<stage>;

/// One way to split the taps, for calls of up to `reach` outputs.
///
/// The head is convolved in each call. The taps after it meet only input that is at
/// least `reach` outputs old, so their sum can be computed that far ahead, and then
/// serves many calls. `tail` holds those taps up to the end of the next rung's head, and
/// the next rung's tail continues it: a non-uniformly partitioned convolution.
struct rung {
    size_t reach = 0;
    stages head;
    stages tail;
};

struct plan {
    std::vector<rung> ladder; ///< By rising reach.
    stages whole;             ///< For calls beyond the last rung.
};

/// What a back end is good at.
struct profile {
    size_t direct_taps;            ///< The direct sum is faster up to so many taps,
    size_t direct_taps_per_input;  ///< and for a decimator, up to so many per input.
    std::vector<size_t> fft_sizes; ///< Rising.
    size_t fused_taps;             ///< The smallest FFT size serves up to so many taps.
    size_t size_over_taps;         ///< Beyond that, an FFT is so many times the taps.
    size_t ladder_taps;            ///< Without a partition, longer filters get a ladder,
    size_t first_head;             ///< whose first head has so many taps;
    size_t shortest_head;          ///< with one, at least so many.
    size_t growth;                 ///< From one rung's head to the next.
};

const profile& gpu_profile();
const profile& cpu_profile();

plan make_plan(const spec& filter, const profile& machine);

} // namespace gr::cudsp::fir
