// SPDX-License-Identifier: GPL-3.0-or-later
// The blocks that stand between the filters and transforms of a receiver.
#include "channels/spec.h"
#include "elementwise/spec.h"
#include "engine/oscillator.h"
#include "sums/spec.h"
#include "workloads.h"

#include <gnuradio/blocks/complex_to_mag.h>
#include <gnuradio/blocks/integrate.h>
#include <gnuradio/blocks/moving_average.h>
#include <gnuradio/blocks/multiply_const.h>
#include <gnuradio/blocks/nlog10_ff.h>
#include <gnuradio/blocks/rotator_cc.h>
#include <gnuradio/cudsp/arithmetic.h>
#include <gnuradio/cudsp/channels.h>
#include <gnuradio/cudsp/sums.h>

#include <numbers>

namespace gr::cudsp::bench {
namespace {

/// `Ours` and `Stock` are both made from `values`.
template <class Ours, class Stock, class... Values>
workload twins(sample in, sample out, const Values&... values)
{
    workload job;
    job.in = in;
    job.out = out;
    job.ours = [=] { return chain{Ours::make(values...)}; };
    if constexpr (!std::is_void_v<Stock>)
        job.stock = [=] { return chain{Stock::make(values...)}; };
    return job;
}

template <class Expect>
workload mapping(workload job, const elementwise::any_recipe& what, Expect expect)
{
    job.make_engine = [what](size_t) { return gpu_engine(elementwise::spec{what}); };
    job.expected = [expect, input = job.input()](int64_t index) -> exact {
        return expect(input, index);
    };
    return job;
}

} // namespace

std::vector<std::pair<std::string, workload>> elementwise_jobs()
{
    using namespace elementwise;
    constexpr auto c = sample::complex;
    constexpr auto f = sample::real;
    constexpr double turn = 0.1;
    return {
        {"multiply_const",
         mapping(
             twins<multiply_const_cc, blocks::multiply_const_cc>(c, c, gr_complex(2, 1)),
             recipe<multiply<complex>, constant<complex>>{{}, {{2, 1}}},
             [](samples x, int64_t i) { return x[i] * exact(2, 1); })},
        {"magnitude",
         mapping(twins<complex_to_mag, blocks::complex_to_mag>(c, f), recipe<magnitude>{},
                 [](samples x, int64_t i) { return abs(x[i]); })},
        {"nlog10", mapping(twins<nlog10_ff, blocks::nlog10_ff>(f, f),
                           recipe<logarithm>{{{}, std::log10(2.F), 0}},
                           [](samples x, int64_t i) {
                               return std::log10(std::max<double>(x[i].real(), FLT_MIN));
                           })},
        {"rotator",
         mapping(twins<rotator_cc, blocks::rotator_cc>(c, c, turn),
                 recipe<multiply<complex>, tone>{
                     {}, {phase_of(turn / (2 * std::numbers::pi_v<long double>))}},
                 [](samples x, int64_t i) {
                     return x[i] * std::polar(1.0, turn * static_cast<double>(i));
                 })},
        {"demodulator",
         mapping(twins<quadrature_demod_cf, void>(c, f, 1.F),
                 recipe<demodulate, previous_item>{{{}, 1}}, [](samples x, int64_t i) {
                     return i == 0 ? 0 : arg(x[i] * conj(x[i - 1]));
                 })}};
}

workload sum(bool moving, size_t length, size_t vlen)
{
    const auto items = static_cast<int>(length);
    const auto width = static_cast<int>(vlen);
    auto job = moving ? twins<moving_average_ff, blocks::moving_average_ff>(
                            sample::real, sample::real, items, 1.F, 4096, width)
                      : twins<integrate_ff, blocks::integrate_ff>(
                            sample::real, sample::real, items, width);
    job.in_length = job.out_length = vlen;
    job.rate = moving ? flow{} : flow::accumulating(length);
    job.make_engine = [=](size_t call_size) {
        return gpu_engine(sums::spec{moving, length, vlen, 1.F, call_size});
    };
    job.expected = [=, input = job.input()](int64_t index) {
        const int64_t last =
            moving ? index : (index / width * items + items - 1) * width + index % width;
        exact total = 0;
        for (int64_t i = 0; i < items; ++i)
            total += input[last - i * width];
        return total;
    };
    return job;
}

workload channelizer(size_t count, size_t taps, size_t decimation)
{
    channels::channelizer bank{count, decimation, random_taps(taps), false,
                               std::vector<uint32_t>(count)};
    std::iota(bank.map.begin(), bank.map.end(), 0);
    auto job = twins<vector_channelizer_ccf, void>(
        sample::complex, sample::complex, static_cast<int>(count), bank.taps,
        static_cast<float>(count) / static_cast<float>(decimation));
    job.out_length = count;
    job.rate = bank.rate();
    job.make_engine = [bank](size_t items) {
        auto sized = bank;
        sized.call_size = items;
        return gpu_engine(sized);
    };
    job.expected = [=, input = job.input()](size_t index) {
        const size_t time = (index / count + 1) * decimation - 1;
        exact total = 0;
        for (size_t k = 0; k < taps && k <= time; ++k)
            total += double{bank.taps[k]} * input[static_cast<int64_t>(time - k)] *
                     conj(turn_by(index % count * (time - k + decimation + 1), count));
        return total;
    };
    return job;
}

workload vector_filter(size_t taps, size_t decimation, size_t vlen)
{
    const auto values = random_taps(taps);
    auto job = twins<vector_fir_filter_fff, void>(sample::real, sample::real,
                                                  static_cast<int>(decimation), values,
                                                  static_cast<int>(vlen));
    const channels::vector_filter filter{false, false, {values.begin(), values.end()},
                                         vlen,  1,     decimation};
    job.in_length = job.out_length = vlen;
    job.rate = filter.rate();
    job.make_engine = [filter](size_t) { return gpu_engine(filter); };
    job.expected = [=, input = job.input()](size_t index) {
        exact total = 0;
        for (size_t k = 0; k < taps; ++k)
            total += double{values[k]} *
                     input[static_cast<int64_t>((index / vlen * decimation - k) * vlen +
                                                index % vlen)];
        return total;
    };
    return job;
}

} // namespace gr::cudsp::bench
