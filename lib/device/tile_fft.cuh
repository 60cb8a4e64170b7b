// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"

#include <cmath>

/// FFTs over a tile of 4096 points, held 16 a thread by a block of 256 threads.
///
/// A transform of 2^Bits points runs over the top `Bits` bits of the tile's index, so a
/// tile is one long transform or several columns side by side. Each pass takes the four
/// bits that the threads hold in registers. The spectrum is left in digit-reversed order,
/// which is the order that the inverse takes: convolution needs no reordering.
namespace gr::cudsp::tile {

constexpr int points = 4096;
constexpr int threads = 256;
constexpr int held = 16;

/// Shared memory for an exchange: one gap in 16 keeps every pass free of bank conflicts.
constexpr int exchange_size = points + points / 16;

/// Some powers of a root of unity.
template <int Count>
struct alignas(16) powers {
    float2 of[Count];
};

/// Each thread has a root of its own in the first pass, so it loads only the powers 1, 2,
/// 4 and 8. The second pass has few roots, and loads all powers, two at a time.
struct twiddles {
    powers<4> first[threads];
    powers<2> second[held / 2][held];

    twiddles()
    {
        const auto root = [](int exponent) {
            const double angle = -2 * M_PI * exponent / points;
            return float2{static_cast<float>(std::cos(angle)),
                          static_cast<float>(std::sin(angle))};
        };
        for (int i = 0; i < threads; ++i) {
            first[i] = {{root(i), root(2 * i), root(4 * i), root(8 * i)}};
            const int power = i / held;
            second[power / 2][i % held].of[power % 2] = root(held * (i % held) * power);
        }
    }
};

/// Where in the tile a thread's register lies during a pass.
template <int Pass>
CUDSP_DEVICE int index(int thread, int slot)
{
    if constexpr (Pass == 0)
        return thread + 256 * slot;
    else if constexpr (Pass == 1)
        return (thread & ~15) * 16 + (thread & 15) + 16 * slot;
    else
        return 16 * thread + slot;
}

/// The frequency that a transform of 2^bits points leaves at a position.
CUDSP_DEVICE int frequency_at(int position, int bits)
{
    int frequency = 0;
    int weight = 0;
    for (; bits > 4; bits -= 4, weight += 4) {
        frequency += position >> (bits - 4) << weight;
        position &= (1 << (bits - 4)) - 1;
    }
    return frequency + (position << weight);
}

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

/// A DFT over the top two, or all four, bits of the register index, in natural order.
template <int Bits, bool Inverse>
CUDSP_DEVICE void dft(float2 (&v)[held])
{
    static_assert(Bits == 2 || Bits == 4);
#pragma unroll
    for (int i = 0; i < 4; ++i)
        dft4<Inverse>(v[i], v[i + 4], v[i + 8], v[i + 12]);
    if constexpr (Bits == 4) {
        constexpr float c = 0.92387953251128674F; // cos(pi / 8)
        constexpr float s = 0.38268343236508977F;
        constexpr float h = 0.70710678118654752F;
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
#pragma unroll
        for (int i = 0; i < held; ++i)
            if (const int mirror = i / 4 + i % 4 * 4; i < mirror) {
                const float2 kept = v[i];
                v[i] = v[mirror];
                v[mirror] = kept;
            }
    }
}

/// Multiplies register k by the k-th power of the thread's root for a pass.
template <int Bits, int Pass, bool Inverse>
CUDSP_DEVICE void twiddle(float2 (&v)[held], const twiddles* table)
{
    const int position = thread_index() & ~((points >> Bits) - 1);
    if constexpr (Pass == 0) {
        const auto root = table->first[position];
        const float2 low[4] = {{}, root.of[0], root.of[1], root.of[0] * root.of[1]};
        const float2 high[4] = {{}, root.of[2], root.of[3], root.of[2] * root.of[3]};
#pragma unroll
        for (int k = 1; k < held; ++k)
            v[k] = turn<Inverse>(v[k], k < 4        ? low[k]
                                       : k % 4 == 0 ? high[k / 4]
                                                    : high[k / 4] * low[k % 4]);
    } else {
#pragma unroll
        for (int k = 0; k < held; k += 2) {
            const auto root = table->second[k / 2][position % held];
            if (k > 0)
                v[k] = turn<Inverse>(v[k], root.of[0]);
            v[k + 1] = turn<Inverse>(v[k + 1], root.of[1]);
        }
    }
}

/// Deals the tile out anew, from one pass's registers to another's. Each thread writes
/// only what it read last, so no barrier is needed before.
template <int From, int To>
CUDSP_DEVICE void exchange(float2 (&v)[held], float2* shared)
{
    const auto padded = [](int i) { return i + (i >> 4); };
    float2* from = shared + padded(index<From>(thread_index(), 0));
    float2* to = shared + padded(index<To>(thread_index(), 0));
#pragma unroll
    for (int slot = 0; slot < held; ++slot)
        from[padded(index<From>(0, slot))] = v[slot];
    if constexpr (From == 0 || To == 0)
        __syncthreads();
    else
        __syncwarp();
#pragma unroll
    for (int slot = 0; slot < held; ++slot)
        v[slot] = to[padded(index<To>(0, slot))];
}

/// The pass whose order a transform of 2^Bits points ends in.
template <int Bits>
constexpr int last_pass = (Bits - 1) / 4;

/// From the order of pass 0 to that of the last pass. Unscaled.
template <int Bits, int Pass = 0>
CUDSP_DEVICE void forward(float2 (&v)[held], float2* shared, const twiddles* table)
{
    if constexpr (Pass == last_pass<Bits>) {
        dft<Bits - 4 * Pass, false>(v);
    } else {
        dft<4, false>(v);
        twiddle<Bits, Pass, false>(v, table);
        exchange<Pass, Pass + 1>(v, shared);
        forward<Bits, Pass + 1>(v, shared, table);
    }
}

/// The way back. Unscaled.
template <int Bits, int Pass = 0>
CUDSP_DEVICE void inverse(float2 (&v)[held], float2* shared, const twiddles* table)
{
    if constexpr (Pass == last_pass<Bits>) {
        dft<Bits - 4 * Pass, true>(v);
    } else {
        inverse<Bits, Pass + 1>(v, shared, table);
        exchange<Pass + 1, Pass>(v, shared);
        twiddle<Bits, Pass, true>(v, table);
        dft<4, true>(v);
    }
}

} // namespace gr::cudsp::tile
