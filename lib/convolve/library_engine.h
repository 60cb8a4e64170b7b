// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/steps.h"
#include "engine/fourier.h"

#include <algorithm>

namespace gr::cudsp::convolve {

/// The items whose elements can be counted in 31 bits.
inline size_t most_items(const layout& shape)
{
    const size_t elements = std::max({shape.outputs() * points_in(shape.output()),
                                      shape.kernels * points_in(shape.kernel)});
    return std::max<size_t>((size_t{1} << 30) / elements, 1);
}

/// For any shape and type, by the back end's library: pad, transform, multiply,
/// transform back and crop, for as many outputs at a time as the scratch memory holds.
template <class Backend, class Element>
class library_engine : public engine
{
    using T = portable_t<Element>;
    using Real = real_t<T>;
    using spectra = typename Backend::template array<complex_of<Real>>;

public:
    explicit library_engine(const spec<Element>& job)
        : d_shape(job.shape), d_padded(padded_shape(d_shape)),
          d_digits(std::is_integral_v<T> ? digits_for(d_shape, 8 * sizeof(T)) : digits{}),
          d_kind(transform(true)),
          d_pass(std::max<size_t>(
              std::min(2 * d_shape.call_bytes, Backend::most_pass_bytes) /
                  (d_digits.sums() * d_kind.in_bytes()),
              1)),
          d_forward(d_kind, d_pass * d_digits.count),
          d_inverse(transform(false), d_pass * d_digits.sums()),
          d_planes(d_pass * d_digits.sums() * d_kind.points()),
          d_frames(d_pass * d_digits.count * d_kind.bins()),
          d_kernels(d_shape.kernels *
                    (d_shape.streamed ? d_pass / d_shape.outputs() + 1 : 1) *
                    d_digits.count * d_kind.bins()),
          d_products(d_pass * d_digits.sums() * d_kind.bins())
    {
        if (d_shape.streamed)
            return;
        const typename Backend::template array<Element> kernels(job.kernels);
        Backend::set_up([&](native_queue queue) {
            analyse_kernels(kernels.get(), 0, d_shape.kernels, queue);
        });
    }

    void run(const batch& work, native_queue queue) override
    {
        // A pass takes whole items, or part of one.
        const size_t group = std::max<size_t>(d_pass / d_shape.outputs(), 1);
        for (size_t item = 0; item < work.produced; item += group) {
            const size_t end = std::min(item + group, work.produced);
            const size_t first_kernel = d_shape.streamed ? item * d_shape.kernels : 0;
            if (d_shape.streamed)
                analyse_kernels(work.inputs[1], first_kernel,
                                (end - item) * d_shape.kernels, queue);
            const size_t last = end * d_shape.outputs();
            for (size_t output = item * d_shape.outputs(); output < last;
                 output += d_pass)
                convolve(work, output, std::min(d_pass, last - output), first_kernel,
                         queue);
        }
    }

    counts largest_batch() const override
    {
        return {most_items(d_shape), most_items(d_shape)};
    }

private:
    fourier transform(bool forward) const
    {
        fourier kind{{}, forward, std::is_arithmetic_v<T>, std::is_same_v<Real, double>};
        std::remove_copy(d_padded.begin(), d_padded.end(), std::back_inserter(kind.shape),
                         1);
        return kind;
    }

    /// No more arrays than a pass has outputs.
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
    void
    analyse_kernels(const void* kernels, size_t first, size_t count, native_queue queue)
    {
        for (size_t done = 0; done < count; done += d_pass)
            analyse(kernels, d_shape.kernel, first + done, std::min(d_pass, count - done),
                    1 / static_cast<double>(d_kind.points()),
                    d_kernels.get() + done * d_digits.count * d_kind.bins(), queue);
    }

    void convolve(const batch& work,
                  uint32_t first,
                  uint32_t count,
                  uint32_t first_kernel,
                  native_queue queue)
    {
        const pairing pairs = d_shape.pairs();
        const uint32_t first_frame = pairs.frame_of(first);
        const uint32_t sums = d_digits.sums();
        analyse(work.inputs[0], d_shape.frame, first_frame,
                pairs.frame_of(first + count - 1) + 1 - first_frame, 1, d_frames.get(),
                queue);
        Backend::for_each(
            multiply<Real>{d_frames.get(), d_kernels.get(), d_products.get(), pairs,
                           first, first_frame, first_kernel, divisor(d_kind.bins()),
                           divisor(sums), static_cast<uint32_t>(d_digits.count)},
            count * sums * d_kind.bins(), queue);
        d_inverse.run(d_products.get(), d_planes.get(), count * sums, queue);

        const size_t points = points_in(d_shape.output());
        crop<T> step{d_planes.get(),
                     grid(d_padded),
                     static_cast<T*>(work.outputs[0]) + first * points,
                     grid(d_shape.output()),
                     {},
                     sums,
                     d_digits.bits};
        for (int axis = 0; axis < axes; ++axis)
            step.start[axis] = d_shape.start(axis);
        Backend::for_each(step, count * points, queue);
    }

    layout d_shape;
    extent d_padded;
    digits d_digits;
    fourier d_kind;
    size_t d_pass; ///< Outputs.
    typename Backend::fft_plans d_forward;
    typename Backend::fft_plans d_inverse;
    typename Backend::template array<work_t<T>> d_planes;
    spectra d_frames;
    spectra d_kernels;
    spectra d_products;
};

} // namespace gr::cudsp::convolve
