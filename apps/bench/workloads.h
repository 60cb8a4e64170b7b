// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"

#include <gnuradio/block.h>

#include <complex>
#include <functional>
#include <optional>

namespace gr::cudsp::bench {

using exact = std::complex<double>;

/// Samples in host memory.
struct samples {
    const float* values;
    bool complex;

    exact operator[](int64_t index) const
    {
        if (index < 0)
            return 0;
        return complex ? exact(values[2 * index], values[2 * index + 1]) : values[index];
    }
};

/// One job, in each of the forms in which it is measured.
struct workload {
    bool complex = true;
    size_t item_length = 1; ///< Samples an item.
    size_t decimation = 1;

    /// A GPU engine for calls of so many items.
    std::function<std::unique_ptr<engine>(size_t)> make_engine;
    std::function<std::vector<block_sptr>()> ours;
    std::function<std::vector<block_sptr>()> stock; ///< Empty if there is none.

    /// The right value of one output sample.
    std::function<exact(samples input, int64_t index)> expected;

    size_t sample_size() const { return (complex ? 2 : 1) * sizeof(float); }
    size_t item_size() const { return item_length * sample_size(); }

    /// Throws unless outputs spread over the first `count` are right to -120 dB.
    void check(const float* input, const float* output, size_t count) const;
};

workload spectrum(size_t size, bool windowed = true);
workload filters(bool complex, size_t taps, size_t decimation = 1, size_t in_a_row = 1);
workload reverb(size_t taps, size_t partition);
workload biquad();

/// The same random floats each time; at most 2^27.
const float* random_floats();
constexpr size_t random_float_count = size_t{1} << 27;

} // namespace gr::cudsp::bench
