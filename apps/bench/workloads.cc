// SPDX-License-Identifier: GPL-3.0-or-later
#include "workloads.h"

#include "fft/spec.h"
#include "fir/spec.h"
#include "iir/spec.h"

#include <gnuradio/cudsp/fft.h>
#include <gnuradio/cudsp/fir.h>
#include <gnuradio/cudsp/iir.h>
#include <gnuradio/fft/fft_v.h>
#include <gnuradio/fft/window.h>
#include <gnuradio/filter/fft_filter_ccf.h>
#include <gnuradio/filter/fft_filter_fff.h>
#include <gnuradio/filter/fir_filter_blk.h>
#include <gnuradio/filter/iir_filter_ffd.h>

#include <random>

namespace gr::cudsp::bench {
namespace {

using chain = std::vector<block_sptr>;

template <class Spec>
std::unique_ptr<engine> gpu_engine([[maybe_unused]] const Spec& spec)
{
    if constexpr (CUDSP_WITH_CUDA)
        return make_gpu_engine(spec);
    throw std::logic_error("this build has no GPU engines");
}

/// With a gain near 1.
std::vector<float> random_taps(size_t count)
{
    std::vector<float> taps(random_floats() + 12345, random_floats() + 12345 + count);
    for (float& tap : taps)
        tap *= std::sqrt(3 / static_cast<float>(count));
    return taps;
}

/// The response of several filters in a row.
std::vector<double> cascade(const std::vector<float>& taps, size_t times)
{
    std::vector<double> response{1};
    while (times-- > 0) {
        std::vector<double> longer(response.size() + taps.size() - 1);
        for (size_t i = 0; i < response.size(); ++i)
            for (size_t k = 0; k < taps.size(); ++k)
                longer[i + k] += response[i] * taps[k];
        response = longer;
    }
    return response;
}

auto convolution(std::vector<double> response, size_t decimation)
{
    return [response = std::move(response), decimation](samples input, int64_t index) {
        const auto newest = index * static_cast<int64_t>(decimation);
        exact sum = 0;
        for (size_t k = 0; k < response.size(); ++k)
            sum += response[k] * input[newest - static_cast<int64_t>(k)];
        return sum;
    };
}

} // namespace

const float* random_floats()
{
    static const auto values = [] {
        std::vector<float> made(random_float_count);
        std::minstd_rand random(1);
        for (float& value : made)
            value = static_cast<float>(random()) * 0x1p-30F - 1;
        return made;
    }();
    return values.data();
}

void workload::check(const float* input, const float* output, size_t count) const
{
    constexpr size_t probes = 100;
    double error = 0;
    double power = 0;
    for (size_t i = 0; i < probes; ++i) {
        const auto index = static_cast<int64_t>((count - 1) * i / (probes - 1));
        const exact right = expected({input, complex}, index);
        error += norm(samples{output, complex}[index] - right);
        power += norm(right);
    }
    if (!(error <= 1e-12 * power))
        throw std::runtime_error("wrong output: the error is " +
                                 std::to_string(10 * std::log10(error / power)) + " dB");
}

workload spectrum(size_t size, bool windowed)
{
    const auto points = static_cast<int>(size);
    const auto window = windowed ? gr::fft::window::hann(points) : std::vector<float>{};
    workload job;
    job.item_length = size;
    job.make_engine = [=](size_t items) {
        return gpu_engine(fft::spec{size, true, windowed, window, 1, items});
    };
    job.ours = [=] { return chain{fft_vcc::make(points, true, window, windowed)}; };
    job.stock = [=] {
        return chain{gr::fft::fft_v<gr_complex, true>::make(points, window, windowed)};
    };
    job.expected = [=](samples input, int64_t index) {
        const int64_t bin = (index + (windowed ? (points + 1) / 2 : 0)) % points;
        exact sum = 0;
        for (int n = 0; n < points; ++n)
            sum += input[index - index % points + n] *
                   std::polar(1.0, -2 * M_PI * static_cast<double>(bin * n % points) /
                                       points) *
                   (windowed ? double{window[n]} : 1);
        return sum;
    };
    return job;
}

workload filters(bool complex, size_t tap_count, size_t decimation, size_t in_a_row)
{
    const auto taps = random_taps(tap_count);
    const auto step = static_cast<int>(decimation);
    const auto repeated = [in_a_row](auto make) {
        return [=] {
            chain blocks(in_a_row);
            std::generate(blocks.begin(), blocks.end(), make);
            return blocks;
        };
    };
    workload job;
    job.complex = complex;
    job.decimation = decimation;
    job.make_engine = [=](size_t) {
        return gpu_engine(fir::spec{complex, false, taps, decimation});
    };
    job.ours = repeated([=]() -> block_sptr {
        if (complex)
            return fir_filter_ccf::make(step, taps);
        return fir_filter_fff::make(step, taps);
    });
    // The faster of stock's two filters. Beyond these lengths, its FFT takes minutes to
    // plan.
    if (tap_count <= 1 << 16)
        job.stock = repeated([=]() -> block_sptr {
            if (!complex)
                return filter::fft_filter_fff::make(step, taps);
            if (tap_count <= 16 * decimation)
                return filter::fir_filter_ccf::make(step, taps);
            return filter::fft_filter_ccf::make(step, taps);
        });
    job.expected = convolution(cascade(taps, in_a_row), decimation);
    return job;
}

workload reverb(size_t taps, size_t partition)
{
    auto job = filters(false, taps);
    job.ours = [=] {
        return chain{convolver_fff::make(random_taps(taps), static_cast<int>(partition))};
    };
    return job;
}

workload biquad()
{
    const std::vector<double> b{2, 1};
    const std::vector<double> a{1, -0.4, 0.1};
    workload job;
    job.complex = false;
    job.make_engine = [=](size_t) {
        return gpu_engine(iir::spec{false, b, {-a[1], -a[2]}});
    };
    job.ours = [=] { return chain{iir_filter_ffd::make(b, a, false)}; };
    job.stock = [=] { return chain{filter::iir_filter_ffd::make(b, a, false)}; };

    std::vector<double> response{b[0], b[1] - a[1] * b[0]};
    for (size_t n = 2; n < 100; ++n)
        response.push_back(-a[1] * response[n - 1] - a[2] * response[n - 2]);
    job.expected = convolution(response, 1);
    return job;
}

} // namespace gr::cudsp::bench
