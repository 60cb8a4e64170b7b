// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"

#include <memory>

namespace gr::cudsp::iir {

constexpr size_t max_taps = size_t{1} << 20;

/// y[n] = the sum of forward[k] x[n - k], plus the sum of feedback[k] y[n - 1 - k].
struct spec {
    bool complex_signal = false;
    std::vector<double> forward;
    std::vector<double> feedback;
};

std::unique_ptr<engine> make_cpu_engine(const spec& filter);
std::unique_ptr<engine> make_gpu_engine(const spec& filter);

} // namespace gr::cudsp::iir
