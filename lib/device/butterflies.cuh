// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/dft.cuh"

/// The DFTs that a thread does on its registers of a tile. Going forward, the bits of
/// each axis end up reversed.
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

/// Calls `use` with each bit as a constant, in the order in which a transform takes them.
template <bool Inverse, class Use>
CUDSP_DEVICE void each_bit(Use use)
{
    use(std::integral_constant<int, Inverse ? 0 : 3>{});
    use(std::integral_constant<int, Inverse ? 1 : 2>{});
    use(std::integral_constant<int, Inverse ? 2 : 1>{});
    use(std::integral_constant<int, Inverse ? 3 : 0>{});
}

/// For a pass in which every axis begins.
template <bool Inverse>
CUDSP_DEVICE void butterflies(values& v, held_bits bits)
{
    if (bits.place(3) >= 4)
        return dft16<Inverse>(v);
    each_bit<Inverse>(
        [&](auto bit) { dft2<Inverse, decltype(bit)::value>(v, bits.place(bit.value)); });
}

/// The twiddle of a butterfly on `Bit`. Each bit of its axis that is done, and is set in
/// the register's index, turns it: a neighbour by a quarter, the next by an eighth.
template <bool Inverse, int Bit, int Distance = 1>
CUDSP_DEVICE float2 twiddle_of(int slot, held_bits bits, float2 root)
{
    constexpr int done = Inverse ? Bit - Distance : Bit + Distance;
    if constexpr (done >= 0 && done < 4) {
        root = twiddle_of<Inverse, Bit, Distance + 1>(slot, bits, root);
        if (slot >> done & 1 && bits.place(Inverse ? Bit : done) > Distance)
            return turned<Inverse, 2 << Distance>(root, 1);
    }
    return root;
}

/// Fused with its twiddle, a butterfly takes six operations.
template <bool Inverse>
CUDSP_DEVICE void fused_butterflies(values& v, held_bits bits, const roots<4> earlier)
{
    each_bit<Inverse>([&](auto bit) {
        constexpr int own = decltype(bit)::value;
        constexpr int step = 1 << own;
        if (bits.place(own) == 0)
            return;
#pragma unroll
        for (int i = 0; i < held; ++i)
            if ((i & step) == 0) {
                const float2 a = v[i];
                v[i] = multiply_add(twiddle_of<Inverse, own>(i, bits, earlier.of[own]),
                                    v[i + step], a);
                v[i + step] = multiply_add(2.F, a, float2{-v[i].x, -v[i].y});
            }
    });
}

/// For a pass that goes on with an axis. `earlier` is what the passes before add to the
/// twiddles of each bit.
template <bool Inverse>
CUDSP_DEVICE void butterflies(values& v, held_bits bits, const roots<4> earlier)
{
    // Four bits of one axis are the usual case, which then pays for no more choices.
    if (bits.place(3) >= 4)
        fused_butterflies<Inverse>(v, {0x4321}, earlier);
    else
        fused_butterflies<Inverse>(v, bits, earlier);
}

} // namespace gr::cudsp::tile
