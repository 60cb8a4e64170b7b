// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"

#include <memory>

namespace gr::cudsp::fft {

constexpr size_t max_size = size_t{1} << 24;

/// An unscaled complex FFT of each item.
struct spec {
    size_t size = 1;
    bool forward = true;
    bool shift = false;
    std::vector<float> window; ///< Empty for none.
    int cpu_threads = 1;
    size_t usual_batch = 1; ///< Larger batches work, in more launches.

    /// With `shift`, the zero frequency stands here.
    size_t centre() const { return shift ? size / 2 : 0; }
};

std::unique_ptr<engine> make_cpu_engine(const spec& transform);
std::unique_ptr<engine> make_gpu_engine(const spec& transform);

} // namespace gr::cudsp::fft
