// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fft/spec.h"

namespace gr::cudsp::fft {

/// Bluestein's form of a transform: weights, a circular convolution of 2^bits points, and
/// more weights. They hold the window, the shift and the direction too.
struct chirp {
    explicit chirp(const spec& transform);

    /// Whether cuFFT would use that form too, for a prime factor over 127.
    static bool suits(size_t size);

    int bits;
    std::vector<complex_of<float>> before;
    std::vector<complex_of<float>> response; ///< By frequency, with the inverse's scale.
    std::vector<complex_of<float>> after;
};

} // namespace gr::cudsp::fft
