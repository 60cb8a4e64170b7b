// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"
#include "engine/fourier.h"

#include <memory>

namespace gr::cudsp::fft {

constexpr size_t max_size = size_t{1} << 24;

enum class types {
    complex,
    complex_double,
    from_real,    ///< Giving all bins.
    half_spectrum ///< Between real samples and their distinct bins, with no shift.
};

/// An unscaled FFT of each item.
struct spec {
    size_t size = 1;
    types kind = types::complex;
    bool forward = true;
    bool shift = false;
    std::vector<double> window; ///< Empty for none.
    int cpu_threads = 1;
    size_t usual_batch = 1; ///< Larger batches work, in more launches.

    /// With `shift`, the zero frequency stands here.
    size_t centre() const { return shift ? size / 2 : 0; }

    /// What is left once the input is weighed.
    fourier bare() const
    {
        return {{static_cast<int>(size)},
                forward,
                kind == types::half_spectrum,
                kind == types::complex_double};
    }
};

std::unique_ptr<engine> make_cpu_engine(const spec& transform);
std::unique_ptr<engine> make_gpu_engine(const spec& transform);

} // namespace gr::cudsp::fft
