// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/rounds.h"
#include "convolve/steps.h"
#include "engine/fourier.h"

#include <algorithm>

namespace gr::cudsp::convolve {

/// For any shape and type, by the back end's library: pad, transform, multiply,
/// transform back and crop, in a pass each.
template <class Backend, class Element>
class library_engine : public engine_in_rounds
{
    using T = portable_t<Element>;
    using Real = real_t<T>;
    using spectra = Backend::template array<complex_of<Real>>;

public:
    explicit library_engine(const spec<Element>& job)

        : library_engine(job,
                         std::is_integral_v<T> ? digits_for(job.shape, 8 * sizeof(T))
                                               : digits{},
                         padded_shape(job.shape))
    {}

private:
    library_engine(const spec<Element>& job, digits parts, const extent& padded)
        : engine_in_rounds(job.shape,
                           parts.sums() * points_in(padded) * sizeof(work_t<T>),
                           Backend::most_pass_bytes),
          d_padded(padded), d_digits(parts), d_kind(transform(true)),
          d_forward(d_kind, d_round * d_digits.count),
          d_inverse(transform(false), d_round * d_digits.sums()),
          d_planes(d_round * d_digits.sums() * d_kind.points()),
          d_frames(d_round * d_digits.count * d_kind.bins()),
          d_kernels(kernels_held() * d_digits.count * d_kind.bins()),
          d_products(d_round * d_digits.sums() * d_kind.bins())
    {
        learn<Backend>(job.kernels);
    }

    fourier transform(bool forward) const
    {
        fourier kind{{}, forward, std::is_arithmetic_v<T>, std::is_same_v<Real, double>};
        std::remove_copy(d_padded.begin(), d_padded.end(), std::back_inserter(kind.shape),
                         1);
        return kind;
    }

    void analyse(const void* arrays,
                 const extent& shape,
                 size_t first,
                 size_t count,
                 double scale,
                 complex_of<Real>* to,
                 native_queue queue)
    {
        Backend::for_each(pad<T>{static_cast<const T*>(arrays) + first * points_in(shape),
                                 grid(shape), d_planes.get(), grid(d_padded),
                                 divisor(d_digits.count), d_digits.bits,
                                 static_cast<Real>(scale)},
                          count * d_digits.count * d_kind.points(), queue);
        d_forward.run(d_planes.get(), to, count * d_digits.count, queue);
    }

    /// Their spectra carry the inverse transform's scale.
    void analyse_kernels(const void* kernels,
                         size_t first,
                         size_t count,
                         size_t place,
                         native_queue queue) override
    {
        analyse(kernels, d_shape.kernel, first, count,
                1 / static_cast<double>(d_kind.points()),
                d_kernels.get() + place * d_digits.count * d_kind.bins(), queue);
    }

    void convolve(const batch& work, const round& part, native_queue queue) override
    {
        const uint32_t sums = d_digits.sums();
        const uint32_t count = part.outputs;
        analyse(work.inputs[0], d_shape.frame, part.first_frame, part.frames, 1,
                d_frames.get(), queue);
        Backend::for_each(multiply<Real>{d_frames.get(), d_kernels.get(),
                                         d_products.get(), part, divisor(d_kind.bins()),
                                         divisor(sums),
                                         static_cast<uint32_t>(d_digits.count)},
                          count * sums * d_kind.bins(), queue);
        d_inverse.run(d_products.get(), d_planes.get(), count * sums, queue);

        const size_t points = points_in(d_shape.output());
        crop<T> step{d_planes.get(),
                     grid(d_padded),
                     static_cast<T*>(work.outputs[0]) + part.first_output * points,
                     grid(d_shape.output()),
                     {},
                     sums,
                     d_digits.bits};
        for (int axis = 0; axis < axes; ++axis)
            step.start[axis] = d_shape.start(axis);
        Backend::for_each(step, count * points, queue);
    }

    extent d_padded;
    digits d_digits;
    fourier d_kind;
    Backend::fft_plans d_forward;
    Backend::fft_plans d_inverse;
    Backend::template array<work_t<T>> d_planes;
    spectra d_frames;
    spectra d_kernels;
    spectra d_products;
};

} // namespace gr::cudsp::convolve
