// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fft/spec.h"
#include "fft/weighing.h"

#include <optional>

/// The transforms as a pointwise step and a call of the back end's library.
namespace gr::cudsp::fft {

/// The window. For a forward shift of an even size, its signs alternate.
template <class Real>
std::vector<Real> weights_of(const spec& transform)
{
    std::vector<Real> weights(transform.window.begin(), transform.window.end());
    weights.resize(transform.size, 1);
    if (transform.forward && transform.shift && transform.size % 2 == 0)
        for (size_t i = 1; i < weights.size(); i += 2)
            weights[i] = -weights[i];
    return weights;
}

/// The tables of a `weighing`.
template <class Backend, class Real>
class weights
{
public:
    explicit weights(const spec& transform)
        : d_weights(weights_of<Real>(transform)), d_size(transform.size),
          d_first(transform.forward ? 0 : transform.centre())
    {
        if (!transform.forward || !transform.shift || transform.size % 2 == 0)
            return;
        std::vector<complex_of<Real>> ramp(transform.size);
        for (size_t i = 0; i < ramp.size(); ++i) {
            const auto turn = std::polar(
                1.0, 2 * M_PI *
                         static_cast<double>(i * transform.centre() % transform.size) /
                         static_cast<double>(transform.size));
            ramp[i] = {static_cast<Real>(turn.real()), static_cast<Real>(turn.imag())};
        }
        d_ramp = decltype(d_ramp)(ramp);
    }

    template <class In, class Out>
    weighing<In, Out, Real> between(const In* in, Out* out) const
    {
        return {in, out, d_weights.get(), d_ramp.get(), d_size, d_first};
    }

private:
    typename Backend::template array<Real> d_weights;
    typename Backend::template array<complex_of<Real>> d_ramp;
    divisor d_size;
    uint32_t d_first;
};

/// To complex items, in whose place it works.
template <class Backend, class In, class Real>
class complex_engine : public engine
{
public:
    explicit complex_engine(const spec& transform)
        : d_size(transform.size), d_plans(transform.bare(), transform.usual_batch)
    {
        if (transform.shift || !transform.window.empty() || std::is_same_v<In, Real>)
            d_weights.emplace(transform);
    }

    void run(const batch& work, native_queue queue) override
    {
        transform(static_cast<const In*>(work.inputs[0]),
                  static_cast<Out*>(work.outputs[0]), work.produced, queue);
    }

    counts largest_batch() const override
    {
        return {(1U << 30) / d_size, (1U << 30) / d_size};
    }

protected:
    using Out = complex_of<Real>;

    void transform(const In* in, Out* out, size_t count, native_queue queue)
    {
        if (d_weights)
            Backend::for_each(d_weights->between(in, out), count * d_size, queue);
        d_plans.run(d_weights ? static_cast<const void*>(out) : in, out, count, queue);
    }

    size_t d_size;
    std::optional<weights<Backend, Real>> d_weights;

private:
    typename Backend::fft_plans d_plans;
};

/// Copies half spectra, less the imaginary parts that no real signal has.
struct make_hermitian {
    const complex_of<float>* in;
    complex_of<float>* out;
    divisor bins;
    uint32_t size;

    CUDSP_PORTABLE complex_of<float> read(size_t /*channel*/, size_t i) const
    {
        const uint32_t bin = bins.divide(i).rest;
        return {in[i].x, bin == 0 || 2 * bin == size ? 0 : in[i].y};
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, complex_of<float> value) const
    {
        out[i] = value;
    }
};

/// Between real items and half spectra. Real items go through scratch memory if they have
/// a window, or are not aligned as cuFFT needs.
template <class Backend>
class real_engine : public engine
{
public:
    explicit real_engine(const spec& transform)
        : d_kind(transform.bare()), d_batch(transform.usual_batch),
          d_windowed(!transform.window.empty()), d_weights(transform),
          d_plans(d_kind, d_batch), d_samples(d_batch * d_kind.points()),
          d_bins(d_kind.forward ? 0 : d_batch * d_kind.bins())
    {}

    void run(const batch& work, native_queue queue) override
    {
        const size_t points = work.produced * d_kind.points();
        const auto in_place = [this](const void* samples) {
            return !d_windowed &&
                   reinterpret_cast<uintptr_t>(samples) % (2 * sizeof(float)) == 0;
        };
        if (d_kind.forward) {
            const auto* in = static_cast<const float*>(work.inputs[0]);
            if (!in_place(in))
                Backend::for_each(d_weights.between(in, d_samples.get()), points, queue);
            d_plans.run(in_place(in) ? in : d_samples.get(), work.outputs[0],
                        work.produced, queue);
            return;
        }
        auto* out = static_cast<float*>(work.outputs[0]);
        Backend::for_each(
            make_hermitian{static_cast<const complex_of<float>*>(work.inputs[0]),
                           d_bins.get(), divisor(d_kind.bins()),
                           static_cast<uint32_t>(d_kind.points())},
            work.produced * d_kind.bins(), queue);
        d_plans.run(d_bins.get(), in_place(out) ? out : d_samples.get(), work.produced,
                    queue);
        if (!in_place(out))
            Backend::for_each(d_weights.between(d_samples.get(), out), points, queue);
    }

    counts largest_batch() const override { return {d_batch, d_batch}; }

private:
    fourier d_kind;
    size_t d_batch;
    bool d_windowed;
    weights<Backend, float> d_weights;
    typename Backend::fft_plans d_plans;
    typename Backend::template array<float> d_samples;
    typename Backend::template array<complex_of<float>> d_bins;
};

/// `Complex<In, Real>` is the back end's complex_engine.
template <class Backend, template <class, class> class Complex>
std::unique_ptr<engine> make_engine(const spec& transform)
{
    switch (transform.kind) {
    case types::complex:
        return std::make_unique<Complex<complex_of<float>, float>>(transform);
    case types::complex_double:
        return std::make_unique<Complex<complex_of<double>, double>>(transform);
    case types::from_real:
        return std::make_unique<Complex<float, float>>(transform);
    default:
        return std::make_unique<real_engine<Backend>>(transform);
    }
}

} // namespace gr::cudsp::fft
