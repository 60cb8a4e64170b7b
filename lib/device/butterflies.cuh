// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/dft.cuh"

/// The DFTs that a thread does on its registers of a tile. They decimate in frequency, so
/// the bits of each axis end up reversed.
namespace gr::cudsp::tile {

constexpr int held = 16;
using values = float2[held];

/// The four bits of a register's index: for each, a hexadecimal digit as in `axes`.
struct held_bits {
    uint32_t places;

    CUDSP_PORTABLE constexpr int place(int bit) const
    {
        return static_cast<int>(places >> 4 * bit & 15);
    }
};

/// For four bits of one axis.
template <bool Inverse>
CUDSP_DEVICE void dft16(values& v)
{
    const auto reversed = [](int i) {
        return (i & 1) << 3 | (i & 2) << 1 | (i & 4) >> 1 | i >> 3;
    };
    values natural;
#pragma unroll
    for (int i = 0; i < held; ++i)
        natural[i] = v[Inverse ? reversed(i) : i];
    dft<Inverse>(natural);
#pragma unroll
    for (int i = 0; i < held; ++i)
        v[Inverse ? i : reversed(i)] = natural[i];
}

/// For one bit, at its place in an axis that has at most three of the four.
template <bool Inverse, int Bit>
CUDSP_DEVICE void dft2(values& v, int place)
{
    constexpr int step = 1 << Bit;
    const auto with_bits = [&](int mask, auto change) {
#pragma unroll
        for (int i = 0; i < held; ++i)
            if ((i & mask) == mask)
                change(i);
    };
    const auto turn_differences = [&] {
        if (Bit >= 1 && place >= 2)
            with_bits(step | step / 2,
                      [&](int i) { v[i] = turned<Inverse, 4>(v[i], 1); });
        if (Bit >= 2 && place >= 3)
            with_bits(step | step / 4,
                      [&](int i) { v[i] = turned<Inverse, 8>(v[i], 1); });
    };
    if (place == 0)
        return;
    if constexpr (Inverse)
        turn_differences();
    with_bits(step, [&](int i) {
        const float2 difference = v[i - step] - v[i];
        v[i - step] = v[i - step] + v[i];
        v[i] = difference;
    });
    if constexpr (!Inverse)
        turn_differences();
}

template <bool Inverse>
CUDSP_DEVICE void butterflies(values& v, held_bits bits)
{
    if (bits.place(3) >= 4)
        return dft16<Inverse>(v);
    constexpr int order[] = {Inverse ? 0 : 3, Inverse ? 1 : 2, Inverse ? 2 : 1,
                             Inverse ? 3 : 0};
    dft2<Inverse, order[0]>(v, bits.place(order[0]));
    dft2<Inverse, order[1]>(v, bits.place(order[1]));
    dft2<Inverse, order[2]>(v, bits.place(order[2]));
    dft2<Inverse, order[3]>(v, bits.place(order[3]));
}

} // namespace gr::cudsp::tile
