// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/rounds.h"
#include "device/lanes_fft.cuh"

/// The sources and sinks that pad, multiply and crop as an axis is transformed.
namespace gr::cudsp::convolve {

/// Lanes that hold only the points from `origin` to before `origin + count`, counted in
/// elements of memory. Offsets before them wrap around, and so miss them too.
/// Real elements make complex points with those `partner` further on.
template <class Element>
struct bounded {
    Element* data;
    lanes::strides along{};
    uint32_t origin = 0;
    uint32_t count = 0;
    uint32_t partner = 1U << 31;
};

template <class Sample>
struct padding_source {
    bounded<const Sample> in;

    template <int Radix>
    CUDSP_DEVICE void operator()(float2 (&v)[Radix], const lanes::place& at) const
    {
        const auto value = [&](uint32_t offset) {
            return offset < in.count ? in.data[in.along.start(at) + offset] : Sample{};
        };
#pragma unroll
        for (int k = 0; k < Radix; ++k) {
            const uint32_t offset =
                in.along.offset(at) - in.origin + k * in.along.step(at);
            if constexpr (std::is_same_v<Sample, float>)
                v[k] = {value(offset), value(offset + in.partner)};
            else
                v[k] = value(offset);
        }
    }
};

/// The conjugate of the product, whose forward transform is that of the result.
struct product_source {
    const float2* frames;
    const float2* kernels;
    lanes::strides along;
    round part;
    float scale;

    template <int Radix>
    CUDSP_DEVICE void operator()(float2 (&v)[Radix], lanes::place at) const
    {
        const float2* kernel = kernels + size_t{part.kernel_of(at.array)} * along.array +
                               (at.lane * along.row + along.offset(at));
        at.array = part.frame_of(at.array);
        lanes::plain_source<float2>{frames, along}(v, at);
#pragma unroll
        for (int k = 0; k < Radix; ++k)
            v[k] = conjugate(v[k] * kernel[k * along.step(at)]) * scale;
    }
};

template <class Sample>
struct cropping_sink {
    bounded<Sample> out;
    lanes::matrix_twiddles twiddles;
    float imaginary_sign = 1;

    template <int Radix>
    CUDSP_DEVICE void operator()(float2 (&v)[Radix], const lanes::place& at) const
    {
        twiddles.apply(v, at);
        const auto put = [&](uint32_t offset, Sample value) {
            if (offset < out.count)
                out.data[out.along.start(at) + offset] = value;
        };
#pragma unroll
        for (int k = 0; k < Radix; ++k) {
            const uint32_t offset =
                out.along.offset(at) - out.origin + k * out.along.step(at);
            if constexpr (std::is_same_v<Sample, float2>) {
                put(offset, {v[k].x, v[k].y * imaginary_sign});
            } else if (offset < out.partner) {
                put(offset, v[k].x);
                put(offset + out.partner, v[k].y * imaginary_sign);
            }
        }
    }
};

} // namespace gr::cudsp::convolve
