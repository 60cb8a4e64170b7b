// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fft/spec.h"
#include "fft/weighing.h"

#include <optional>
#include <utility>

/// The transforms as a pointwise step and a call of the back end's library.
namespace gr::cudsp::fft {

/// The table of a `weighing`.
template <class Backend, class Weight>
class weights
{
public:
    explicit weights(const spec& transform)
        : d_weights(weights_of<Weight>(transform)), d_size(transform.size),
          d_first(transform.forward ? 0 : transform.centre())
    {}

    template <class In, class Out>
    weighing<In, Out, Weight> between(const In* in, Out* out) const
    {
        return {in, out, d_weights.get(), d_size, d_first};
    }

private:
    Backend::template array<Weight> d_weights;
    divisor d_size;
    uint32_t d_first;
};

/// To complex items, in whose place it works.
template <class Backend, class In, class Out, class Weight>
class complex_engine : public engine
{
public:
    explicit complex_engine(const spec& transform)
        : d_size(transform.size), d_plans(transform.bare(), transform.usual_batch)
    {
        if (transform.weighs())
            d_weights.emplace(transform);
    }

    void run(const batch& work, native_queue queue) override
    {
        const void* in = work.inputs[0];
        auto* out = static_cast<Out*>(work.outputs[0]);
        if (d_weights)
            Backend::for_each(
                d_weights->between(static_cast<const In*>(std::exchange(in, out)), out),
                work.produced * d_size, queue);
        d_plans.run(in, out, work.produced, queue);
    }

    counts largest_batch() const override
    {
        return {most_points / d_size, most_points / d_size};
    }

private:
    size_t d_size;
    std::optional<weights<Backend, Weight>> d_weights;
    Backend::fft_plans d_plans;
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
    Backend::fft_plans d_plans;
    Backend::template array<float> d_samples;
    Backend::template array<complex_of<float>> d_bins;
};

template <class Backend>
std::unique_ptr<engine> make_library_engine(const spec& transform)
{
    const auto make = [&](auto in, auto real) -> std::unique_ptr<engine> {
        using Out = complex_of<decltype(real)>;
        if (transform.forward && transform.shift && transform.size % 2 == 1)
            return std::make_unique<complex_engine<Backend, decltype(in), Out, Out>>(
                transform);
        return std::make_unique<
            complex_engine<Backend, decltype(in), Out, decltype(real)>>(transform);
    };
    switch (transform.kind) {
    case types::complex:
        return make(complex_of<float>{}, float{});
    case types::complex_double:
        return make(complex_of<double>{}, double{});
    case types::from_real:
        return make(float{}, float{});
    default:
        return std::make_unique<real_engine<Backend>>(transform);
    }
}

} // namespace gr::cudsp::fft
