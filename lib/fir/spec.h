// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"

#include <complex>
#include <memory>

namespace gr::cudsp::fir {

constexpr size_t max_taps = size_t{1} << 24;

/// A FIR filter: output m is sample m * decimation of the causal convolution.
struct spec {
    bool complex_signal = false;
    bool complex_taps = false;
    std::vector<float> taps; ///< Real and imaginary parts alternate, if complex.
    size_t decimation = 1;
    /// The call size to keep the cost steady at; 0 plans for throughput.
    size_t partition = 0;
    /// After unlock(), the first output waits for a whole filter's length of new input.
    bool refills_on_resume = false;

    size_t tap_count() const { return taps.size() / (complex_taps ? 2 : 1); }
    size_t sample_size() const { return (complex_signal ? 2 : 1) * sizeof(float); }

    template <class Tap>
    const Tap* taps_as() const
    {
        return reinterpret_cast<const Tap*>(taps.data());
    }

    template <class Tap>
    void set_taps(const std::vector<Tap>& values)
    {
        complex_taps = !std::is_same_v<Tap, float>;
        const auto* first = reinterpret_cast<const float*>(values.data());
        taps.assign(first, first + values.size() * (complex_taps ? 2 : 1));
    }
};

std::unique_ptr<engine> make_cpu_engine(const spec& filter);
std::unique_ptr<engine> make_gpu_engine(const spec& filter);

} // namespace gr::cudsp::fir
