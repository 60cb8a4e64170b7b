// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"

/// The DFTs that a thread does on its own registers. They decimate in frequency, so the
/// bits of each axis end up reversed.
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

template <bool Inverse>
CUDSP_DEVICE float2 turn(float2 value, float2 root)
{
    return value * (Inverse ? conjugate(root) : root);
}

template <bool Inverse>
CUDSP_DEVICE float2 quarter_turn(float2 a)
{
    return Inverse ? float2{-a.y, a.x} : float2{a.y, -a.x};
}

template <bool Inverse>
CUDSP_DEVICE void dft4(float2& a, float2& b, float2& c, float2& d)
{
    const float2 even_sum = a + c;
    const float2 even_difference = a - c;
    const float2 odd_sum = b + d;
    const float2 odd_difference = quarter_turn<Inverse>(b - d);
    a = even_sum + odd_sum;
    b = even_difference + odd_difference;
    c = even_sum - odd_sum;
    d = even_difference - odd_difference;
}

/// Swaps each register with `partner(its index)`. It costs nothing once unrolled.
template <class Partner>
CUDSP_DEVICE void swap_registers(values& v, Partner partner)
{
#pragma unroll
    for (int i = 0; i < held; ++i)
        if (const int other = partner(i); i < other) {
            const float2 kept = v[i];
            v[i] = v[other];
            v[other] = kept;
        }
}

constexpr float half_root = 0.70710678118654752F;

/// For four bits of one axis.
template <bool Inverse>
CUDSP_DEVICE void dft16(values& v)
{
    const auto reversed = [](int i) {
        return (i & 1) << 3 | (i & 2) << 1 | (i & 4) >> 1 | i >> 3;
    };
    if constexpr (Inverse)
        swap_registers(v, reversed);
#pragma unroll
    for (int i = 0; i < 4; ++i)
        dft4<Inverse>(v[i], v[i + 4], v[i + 8], v[i + 12]);
    constexpr float c = 0.92387953251128674F; // cos(pi / 8)
    constexpr float s = 0.38268343236508977F;
    constexpr float h = half_root;
    v[5] = turn<Inverse>(v[5], {c, -s});
    v[6] = turn<Inverse>(v[6], {h, -h});
    v[7] = turn<Inverse>(v[7], {s, -c});
    v[9] = turn<Inverse>(v[9], {h, -h});
    v[10] = quarter_turn<Inverse>(v[10]);
    v[11] = turn<Inverse>(v[11], {-h, -h});
    v[13] = turn<Inverse>(v[13], {s, -c});
    v[14] = turn<Inverse>(v[14], {-h, -h});
    v[15] = turn<Inverse>(v[15], {-c, s});
#pragma unroll
    for (int i = 0; i < held; i += 4)
        dft4<Inverse>(v[i], v[i + 1], v[i + 2], v[i + 3]);
    swap_registers(v, [](int i) { return i / 4 + i % 4 * 4; });
    if constexpr (!Inverse)
        swap_registers(v, reversed);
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
                      [&](int i) { v[i] = quarter_turn<Inverse>(v[i]); });
        if (Bit >= 2 && place >= 3)
            with_bits(step | step / 4, [&](int i) {
                v[i] = turn<Inverse>(v[i], {half_root, -half_root});
            });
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
