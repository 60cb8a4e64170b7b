// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fft/spec.h"
#include "fir/spec.h"

#include <gnuradio/block.h>

#include <functional>

namespace gr::cudsp::bench {

using exact = std::complex<double>;
using chain = std::vector<block_sptr>;
using fir::sample;
using fir::size_of;

/// Samples in host memory.
struct samples {
    const void* values;
    sample kind;
    bool doubles = false; ///< Only for complex samples.

    exact operator[](int64_t index) const
    {
        if (index < 0)
            return 0;
        if (doubles)
            return static_cast<const exact*>(values)[index];
        if (kind == sample::complex)
            return static_cast<const std::complex<float>*>(values)[index];
        if (kind == sample::real)
            return static_cast<const float*>(values)[index];
        return static_cast<const int16_t*>(values)[index];
    }
};

/// One job, in each of the forms in which it is measured.
struct workload {
    sample in = sample::complex;
    sample out = sample::complex;
    bool doubles = false;
    size_t in_length = 1; ///< Samples an item.
    size_t out_length = 1;
    flow rate;

    /// A GPU engine for calls of so many items.
    std::function<std::unique_ptr<engine>(size_t)> make_engine;
    std::function<chain()> ours;
    std::function<chain()> stock; ///< Empty if there is none.

    /// The right value of one output sample, with random_floats() as the input.
    std::function<exact(int64_t index)> expected;
    size_t probes = 100; ///< How many outputs to check.

    samples input() const;
    size_t bytes_of(sample kind) const { return (doubles ? 2 : 1) * size_of(kind); }
    size_t in_size() const { return in_length * bytes_of(in); }
    size_t out_size() const { return out_length * bytes_of(out); }

    /// Throws unless outputs spread over the first `count` are right to -120 dB.
    void check(const std::function<exact(int64_t)>& output, size_t count) const;
};

/// Makes so many blocks in a row.
std::function<chain()> repeated(const std::function<chain()>& make_one, size_t count);

struct filter_shape {
    std::string types; ///< As in "ccf".
    size_t taps;
    size_t interpolation = 1;
    size_t decimation = 1;
};

/// The engine alone.
workload fir_engine(const filter_shape& shape);

// With blocks.
workload filters(size_t taps, size_t decimation = 1, size_t in_a_row = 1);
workload translator(size_t taps, size_t decimation);
workload resampler(size_t taps, size_t interpolation, size_t decimation);
workload reverb(size_t taps, size_t partition);

// Transforms: transforms.cc. A window comes with a shift.
workload bare_transform(size_t size);
workload transform(size_t size, bool windowed, fft::types kind = fft::types::complex);
workload power_spectrum(size_t size, size_t averages, size_t folds = 1);
workload
frames(const std::vector<int>& shape, const std::vector<int>& kernel, sample kind);

// IIR filters: recursions.cc.
using sections = std::vector<std::vector<double>>;
sections butterworth(int order, double cutoff);
sections narrow_elliptic();
workload biquad();
workload bank(const sections& sos, sample kind, size_t vlen = 1);
workload comb(size_t lag);
workload cic(int stages, size_t length);

// The blocks between those: neighbours.cc.
std::vector<std::pair<std::string, workload>> elementwise_jobs();
workload sum(bool moving, size_t length, size_t vlen = 1);
workload channelizer(size_t count, size_t taps, size_t decimation);
workload vector_filter(size_t taps, size_t decimation, size_t vlen);

/// The same random floats each time.
const float* random_floats();
constexpr size_t random_float_count = size_t{1} << 27;

/// With a gain near 1.
std::vector<float> random_taps(size_t count);

template <class Spec>
std::unique_ptr<engine> gpu_engine([[maybe_unused]] const Spec& spec)
{
    if constexpr (CUDSP_WITH_CUDA)
        return make_gpu_engine(spec);
    throw std::logic_error("this build has no GPU engines");
}

} // namespace gr::cudsp::bench
