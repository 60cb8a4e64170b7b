// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/plan.h"
#include "convolve/rounds.h"
#include "engine/complex.h"

#include <cmath>
#include <limits>

/// The pointwise steps around a library's transforms. An array is one plane, or for
/// integers a plane for each digit.
namespace gr::cudsp::convolve {

/// What elements of type T are transformed as.
template <class T>
using work_t = std::conditional_t<std::is_integral_v<T>, double, T>;
template <class T>
using real_t =
    std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, complex_of<float>>,
                       float,
                       double>;

/// Indexes arrays of one shape that lie one after another.
struct grid {
    struct place {
        uint32_t array, z, y, x;
    };

    explicit grid(const extent& shape)
        : depth(shape[0]), height(shape[1]), width(shape[2])
    {}

    CUDSP_PORTABLE place place_of(uint32_t index) const
    {
        const auto [row, x] = width.divide(index);
        const auto [sheet, y] = height.divide(row);
        const auto [array, z] = depth.divide(sheet);
        return {array, z, y, x};
    }

    CUDSP_PORTABLE bool holds(const place& at) const
    {
        return at.z < depth.value() && at.y < height.value() && at.x < width.value();
    }

    CUDSP_PORTABLE uint32_t index_of(const place& at) const
    {
        return ((at.array * depth.value() + at.z) * height.value() + at.y) *
                   width.value() +
               at.x;
    }

    divisor depth, height, width;
};

template <class T>
struct pad {
    const T* in;
    grid given;
    work_t<T>* out;
    grid padded;
    divisor planes;
    int digit_bits;
    real_t<T> scale;

    CUDSP_PORTABLE work_t<T> read(size_t /*channel*/, size_t i) const
    {
        auto at = padded.place_of(i);
        if (!given.holds(at))
            return {};
        if constexpr (std::is_integral_v<T>) {
            const auto [array, plane] = planes.divide(at.array);
            at.array = array;
            const int32_t upper = in[given.index_of(at)] >> (plane * digit_bits);
            return (plane + 1 < planes.value() ? upper & ((1 << digit_bits) - 1)
                                               : upper) *
                   scale;
        } else {
            return in[given.index_of(at)] * scale;
        }
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, work_t<T> value) const
    {
        out[i] = value;
    }
};

/// Multiplies spectra, and with them the numbers whose digits they are.
template <class Real>
struct multiply {
    using spectra = complex_of<Real>;
    const spectra* frames;
    const spectra* kernels;
    spectra* out;
    round part;
    divisor bins;
    divisor sums;
    uint32_t planes;

    CUDSP_PORTABLE spectra read(size_t /*channel*/, size_t i) const
    {
        const auto [plane, bin] = bins.divide(i);
        const auto [output, weight] = sums.divide(plane);
        const uint32_t frame = part.frame_of(output) * planes;
        const uint32_t kernel = part.kernel_of(output) * planes;
        const auto product = [&](uint32_t of_frame, uint32_t of_kernel) {
            return frames[(frame + of_frame) * bins.value() + bin] *
                   kernels[size_t{kernel + of_kernel} * bins.value() + bin];
        };
        if constexpr (std::is_same_v<Real, float>)
            return product(0, 0);
        spectra sum{};
        for (uint32_t digit = 0; digit < planes; ++digit)
            if (weight - digit < planes)
                sum = sum + product(digit, weight - digit);
        return sum;
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, spectra value) const
    {
        out[i] = value;
    }
};

template <class T>
struct crop {
    const work_t<T>* in;
    grid padded;
    T* out;
    grid wanted;
    uint32_t start[axes];
    uint32_t planes;
    int digit_bits;

    CUDSP_PORTABLE T read(size_t /*channel*/, size_t i) const
    {
        const auto [array, z, y, x] = wanted.place_of(i);
        grid::place at{(array + 1) * planes - 1, z + start[0], y + start[1],
                       x + start[2]};
        if constexpr (std::is_integral_v<T>) {
            // From the highest digit down. Beyond the bound, no lower one can bring it
            // back.
            const int64_t bound = int64_t{1} << (62 - digit_bits);
            int64_t sum = 0;
            for (uint32_t plane = 0; plane < planes; ++plane, --at.array)
                sum = within(sum, -bound, bound) * (int64_t{1} << digit_bits) +
                      llrint(in[padded.index_of(at)]);
            return static_cast<T>(within(sum, least, most));
        } else {
            return in[padded.index_of(at)];
        }
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, T value) const
    {
        out[i] = value;
    }

    using limits = std::numeric_limits<std::conditional_t<std::is_integral_v<T>, T, int>>;
    static constexpr int64_t least = limits::min();
    static constexpr int64_t most = limits::max();
};

} // namespace gr::cudsp::convolve
