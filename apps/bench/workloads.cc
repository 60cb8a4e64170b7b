// SPDX-License-Identifier: GPL-3.0-or-later
#include "workloads.h"

#include <gnuradio/cudsp/convolver.h>
#include <gnuradio/cudsp/freq_xlating.h>
#include <gnuradio/cudsp/resampler.h>
#include <gnuradio/filter/fft_filter_ccf.h>
#include <gnuradio/filter/fir_filter_blk.h>
#include <gnuradio/filter/freq_xlating_fir_filter.h>
#include <gnuradio/filter/rational_resampler.h>

#include <format>
#include <numbers>
#include <random>

namespace gr::cudsp::bench {
namespace {

using response = std::vector<exact>;

/// The response of several filters in a row.
response cascade(const std::vector<float>& taps, size_t times)
{
    response total{1};
    while (times-- > 0) {
        response longer(total.size() + taps.size() - 1);
        for (size_t i = 0; i < total.size(); ++i)
            for (size_t k = 0; k < taps.size(); ++k)
                longer[i + k] += total[i] * double{taps[k]};
        total = longer;
    }
    return total;
}

/// `skipped` inputs come before the first output's.
void expect_convolution(workload& job, response taps, int64_t skipped = 0)
{
    job.probes = std::clamp<size_t>((size_t{1} << 23) / taps.size(), 12, 100);
    job.expected = [taps = std::move(taps), input = job.input(), rate = job.rate,
                    skipped](int64_t index) {
        const uint64_t time = index * rate.decimation;
        int64_t at = skipped + static_cast<int64_t>(time / rate.interpolation);
        exact sum = 0;
        for (size_t k = time % rate.interpolation; k < taps.size();
             k += rate.interpolation)
            sum += taps[k] * input[at--];
        return sum;
    };
}

fir::spec spec_of(const filter_shape& shape)
{
    const auto kind = [](char letter) {
        return letter == 'c'   ? sample::complex
               : letter == 'f' ? sample::real
                               : sample::int16;
    };
    fir::spec filter;
    filter.in = kind(shape.types[0]);
    filter.out = kind(shape.types[1]);
    filter.complex_taps = shape.types[2] == 'c';
    filter.paths = {{0, 0, random_taps(shape.taps * filter.tap_width())}};
    filter.interpolation = shape.interpolation;
    filter.decimation = shape.decimation;
    if (filter.out == sample::int16)
        for (float& tap : filter.paths[0].taps)
            tap *= 5000;
    return filter;
}

workload engine_of(const fir::spec& filter)
{
    workload job;
    job.in = filter.in;
    job.out = filter.out;
    job.rate = filter.rate();
    job.make_engine = [filter](size_t items) {
        auto sized = filter;
        sized.call_size = items;
        return gpu_engine(sized);
    };
    const samples taps{filter.paths[0].taps.data(),
                       filter.complex_taps ? sample::complex : sample::real};
    response all(filter.length_of(filter.paths[0]));
    for (size_t k = 0; k < all.size(); ++k)
        all[k] = taps[static_cast<int64_t>(k)];
    expect_convolution(job, std::move(all));
    return job;
}

} // namespace

const float* random_floats()
{
    static const auto values = [] {
        std::vector<float> made(random_float_count);
        std::mt19937 random(1);
        for (float& value : made)
            value = static_cast<float>(static_cast<int32_t>(random())) * 0x1p-31F;
        return made;
    }();
    return values.data();
}

std::vector<float> random_taps(size_t count)
{
    std::vector<float> taps(random_floats() + random_float_count - count,
                            random_floats() + random_float_count);
    for (float& tap : taps)
        tap *= std::sqrt(3 / static_cast<float>(count));
    return taps;
}

samples workload::input() const { return {random_floats(), in, doubles}; }

void workload::check(const std::function<exact(int64_t)>& output, size_t count) const
{
    double error = 0;
    double power = 0;
    for (size_t i = 0; i < probes; ++i) {
        const auto index = static_cast<int64_t>((count - 1) * i / (probes - 1));
        const exact right = expected(index);
        const double miss = norm(output(index) - right);
        error +=
            out == sample::int16 && miss < 1.1 ? 0 : miss; // Shorts lose their fraction.
        power += norm(right);
    }
    if (!(error <= 1e-12 * power))
        throw std::runtime_error(std::format("wrong output: the error is {} dB",
                                             10 * std::log10(error / power)));
}

workload fir_engine(const filter_shape& shape) { return engine_of(spec_of(shape)); }

std::function<chain()> repeated(const std::function<chain()>& make_one, size_t count)
{
    return [=] {
        chain blocks(count);
        std::generate(blocks.begin(), blocks.end(), [&] { return make_one().front(); });
        return blocks;
    };
}

workload filters(size_t tap_count, size_t decimation, size_t in_a_row)
{
    const auto taps = random_taps(tap_count);
    const auto step = static_cast<int>(decimation);
    auto job = fir_engine({"ccf", tap_count, 1, decimation});
    job.ours =
        repeated([=] { return chain{fir_filter_ccf::make(step, taps)}; }, in_a_row);
    job.stock = repeated(
        [=]() -> chain { // The faster of stock's two.
            if (tap_count <= 16 * decimation)
                return {filter::fir_filter_ccf::make(step, taps)};
            return {filter::fft_filter_ccf::make(step, taps)};
        },
        in_a_row);
    expect_convolution(job, cascade(taps, in_a_row));
    return job;
}

workload translator(size_t tap_count, size_t decimation)
{
    constexpr double turns = 0.1234375;
    const auto taps = random_taps(tap_count);
    const auto step = static_cast<int>(decimation);
    const auto phase = [](double samples) {
        return std::polar(1.0, 2 * std::numbers::pi * std::fmod(turns * samples, 1));
    };
    auto filter = spec_of({"ccf", tap_count, 1, decimation});
    filter.shift = {turns, true};
    auto job = engine_of(filter);
    job.ours = [=] {
        return chain{freq_xlating_fir_filter_ccf::make(step, taps, turns, 1)};
    };
    job.stock = [=] {
        return chain{filter::freq_xlating_fir_filter_ccf::make(step, taps, turns, 1)};
    };

    response turned;
    for (const double tap : taps)
        turned.push_back(tap * phase(static_cast<double>(turned.size()) -
                                     static_cast<double>(tap_count - 1) / 2));
    expect_convolution(job, turned);
    job.expected = [=, filtered = job.expected](int64_t index) {
        return filtered(index) * phase(static_cast<double>(-index * step));
    };
    return job;
}

workload resampler(size_t tap_count, size_t interpolation, size_t decimation)
{
    const auto taps = random_taps(tap_count);
    const auto up = static_cast<int>(interpolation);
    const auto down = static_cast<int>(decimation);
    auto filter = spec_of({"ccf", tap_count, interpolation, decimation});
    filter.primes = fir::priming::always;
    auto job = engine_of(filter);
    job.ours = [=] { return chain{rational_resampler_ccf::make(up, down, taps)}; };
    job.stock = [=] {
        return chain{filter::rational_resampler_ccf::make(up, down, taps)};
    };
    expect_convolution(job, cascade(taps, 1),
                       static_cast<int64_t>(filter.branch_length() - 1));
    return job;
}

workload reverb(size_t taps, size_t partition)
{
    auto filter = spec_of({"fff", taps});
    filter.partition = partition;
    auto job = engine_of(filter);
    job.ours = [=] {
        return chain{convolver_fff::make(random_taps(taps), static_cast<int>(partition))};
    };
    return job;
}

} // namespace gr::cudsp::bench
