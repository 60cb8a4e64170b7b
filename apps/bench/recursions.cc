// SPDX-License-Identifier: GPL-3.0-or-later
// The IIR workloads.
#include "iir/spec.h"
#include "workloads.h"

#include <gnuradio/cudsp/iir.h>
#include <gnuradio/filter/iir_filter_ccd.h>
#include <gnuradio/filter/iir_filter_ffd.h>

#include <numbers>

namespace gr::cudsp::bench {
namespace {

using polynomial = std::vector<double>;
using ratio = std::pair<polynomial, polynomial>;

/// Each output is worked out from rest, from so many items before it.
void expect_recursion(workload& job, std::vector<ratio> stages, int64_t memory)
{
    job.probes = 30;
    job.expected = [stages = std::move(stages), memory, input = job.input(),
                    step = static_cast<int64_t>(job.in_length)](int64_t index) {
        std::vector<exact> signal;
        for (int64_t at = index - std::min(memory, index / step) * step; at <= index;
             at += step)
            signal.push_back(input[at]);
        for (const auto& [b, a] : stages) {
            std::vector<exact> output(signal.size());
            for (size_t n = 0; n < signal.size(); ++n) {
                for (size_t k = 0; k < b.size() && k <= n; ++k)
                    output[n] += b[k] * signal[n - k];
                for (size_t k = 1; k < a.size() && k <= n; ++k)
                    output[n] -= a[k] * output[n - k];
            }
            signal = std::move(output);
        }
        return signal.back();
    };
}

workload direct_form(const polynomial& b, const polynomial& a, int64_t memory)
{
    workload job;
    job.in = job.out = sample::real;
    job.make_engine = [=](size_t) {
        return gpu_engine(
            iir::direct_spec{false, {b.begin(), b.end()}, {a.begin(), a.end()}});
    };
    job.ours = [=] { return chain{iir_filter_ffd::make(b, a, false)}; };
    job.stock = [=] { return chain{filter::iir_filter_ffd::make(b, a, false)}; };
    expect_recursion(job, {{b, a}}, memory);
    return job;
}

polynomial product(const polynomial& p, const polynomial& q)
{
    polynomial result(p.size() + q.size() - 1);
    for (size_t i = 0; i < p.size(); ++i)
        for (size_t j = 0; j < q.size(); ++j)
            result[i + j] += p[i] * q[j];
    return result;
}

} // namespace

sections butterworth(int order, double cutoff)
{
    sections sos;
    for (int k = 0; k < order / 2; ++k) {
        const exact s = std::polar(std::tan(std::numbers::pi * cutoff / 2),
                                   std::numbers::pi * (2 * k + order + 1) / (2 * order));
        const exact pole = (1.0 + s) / (1.0 - s);
        const double gain = norm(1.0 - pole) / 4;
        sos.push_back({gain, 2 * gain, gain, 1, -2 * pole.real(), norm(pole)});
    }
    return sos;
}

// Order 8, 1 dB of ripple, 60 dB down, cut off at 0.002 of Nyquist.
sections narrow_elliptic()
{
    return {
        {0.0009973129833003719, -0.001994022098979603, 0.0009973129833003717, 1.0,
         -1.9968877426430385, 0.996893675172626},
        {1.0, -1.9999049355960123, 1.0, 1.0, -1.9982198662238901, 0.9982419727432926},
        {1.0, -1.9999432216114397, 1.0, 1.0, -1.9992707215728112, 0.9993052225899387},
        {1.0, -1.9999512259735064, 1.0, 1.0, -1.9997896807111533, 0.9998291027575287},
    };
}

workload biquad() { return direct_form({2, 1}, {1, -0.4, 0.1}, 100); }

workload comb(size_t lag)
{
    polynomial a(lag + 1);
    a.front() = 1;
    a.back() = -0.5;
    return direct_form({1}, a, static_cast<int64_t>(30 * lag));
}

workload cic(int stages, size_t length)
{
    polynomial difference(length + 1);
    difference.front() = 1;
    difference.back() = -1;
    ratio filter{{1}, {1}};
    for (int i = 0; i < stages; ++i)
        filter = {product(filter.first, difference), product(filter.second, {1, -1})};
    return direct_form(filter.first, filter.second,
                       static_cast<int64_t>(stages * length));
}

workload bank(const sections& sos, sample kind, size_t vlen)
{
    std::vector<ratio> stages;
    std::vector<iir::biquad> biquads;
    ratio whole{{1}, {1}};
    for (const auto& row : sos) {
        const auto& [b, a] = stages.emplace_back(polynomial(row.begin(), row.begin() + 3),
                                                 polynomial(row.begin() + 3, row.end()));
        biquads.push_back({{b[0], b[1], b[2]}, {a[0], a[1], a[2]}});
        whole = {product(whole.first, b), product(whole.second, a)};
    }
    const bool real = kind == sample::real;
    const auto spec = iir::bank_of(real ? vlen : 2 * vlen, biquads);

    workload job;
    job.in = job.out = kind;
    job.in_length = job.out_length = vlen;
    job.make_engine = [=](size_t) { return gpu_engine(spec); };
    job.ours = [=, length = static_cast<int>(vlen)] {
        return real ? chain{sos_filter_ff::make(sos, length)}
                    : chain{sos_filter_cc::make(sos, length)};
    };
    if (vlen == 1) // One direct form is stock's fastest way, if not always a right one.
        job.stock = [=] {
            return real ? chain{filter::iir_filter_ffd::make(whole.first, whole.second,
                                                             false)}
                        : chain{filter::iir_filter_ccd::make(whole.first, whole.second,
                                                             false)};
        };
    expect_recursion(
        job, stages,
        static_cast<int64_t>(iir::decay(spec.filter).samples_to(1e-9).value()));
    return job;
}

} // namespace gr::cudsp::bench
