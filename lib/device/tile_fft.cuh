// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"
#include "device/butterflies.cuh"

#include <cmath>

/// FFTs over a tile of 4096 points, held 16 a thread by a block of 256 threads.
///
/// Stretches of the bits of the tile's index are the axes that are transformed, so a tile
/// is one long transform, several as its rows or columns, or an array of several
/// dimensions. Each pass takes the four bits that the threads hold in registers. The
/// spectrum is left with each axis's bits reversed, which is the order that the inverse
/// takes: convolution needs no reordering.
namespace gr::cudsp::tile {

constexpr int bits = 12;
constexpr int points = 1 << bits;
constexpr int threads = points / held;
constexpr int last_pass = 2;

#define CUDSP_TILE_KERNEL __global__ void __launch_bounds__(tile::threads, 4)

constexpr bool holds_rows_of(size_t size)
{
    return size > 1 && size <= points && (size & (size - 1)) == 0;
}

/// The axes of a tile. If a kernel knows them at compile time, it pays for no choices.
struct axes {
    /// A hexadecimal digit for each bit of the index: its place in its axis, counted
    /// from 1, or 0 if it is not transformed.
    uint64_t places = 0;

    /// With one more axis, of `count` bits from bit `low` up.
    CUDSP_PORTABLE constexpr axes with(int low, int count) const
    {
        return {places | (0xcba987654321 & ((uint64_t{1} << 4 * count) - 1)) << 4 * low};
    }

    CUDSP_PORTABLE constexpr held_bits in_pass(int pass) const
    {
        return {static_cast<uint32_t>(places >> 16 * (last_pass - pass)) & 0xffff};
    }
};

/// What each register is turned by after a pass. Each thread has roots of its own in the
/// first pass, so it loads only one for each bit of the register's index, and multiplies
/// them. The second pass has few, and loads all products, two at a time.
struct twiddles {
    roots<4> first[threads];
    roots<2> second[held / 2][held];

    explicit twiddles(axes shape)
    {
        const auto root = [&](int pass, int slot, int position) {
            double turns = 0;
            for (int bit = 0; bit < 4; ++bit)
                if (const int place = shape.in_pass(pass).place(bit);
                    slot >> bit & 1 && place > bit + 1) {
                    const int low = 4 * (last_pass - pass) + bit + 1 - place;
                    turns += static_cast<double>(position >> low) / (1 << place);
                }
            return float2{static_cast<float>(std::cos(2 * M_PI * turns)),
                          static_cast<float>(-std::sin(2 * M_PI * turns))};
        };
        for (int i = 0; i < threads; ++i) {
            first[i] = {{root(0, 1, i), root(0, 2, i), root(0, 4, i), root(0, 8, i)}};
            second[i / held / 2][i % held].of[i / held % 2] = root(1, i / held, i % held);
        }
    }
};

inline cuda::array<twiddles> twiddles_for(axes shape)
{
    return cuda::array<twiddles>(std::vector{twiddles(shape)});
}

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

/// The frequency that a transform over the lowest `count` bits leaves at a position.
CUDSP_DEVICE int frequency_at(int position, int count)
{
    return static_cast<int>(__brev(position) >> (32 - count));
}

template <int Pass, bool Inverse>
CUDSP_DEVICE void twiddle(values& v, axes shape, const twiddles* table)
{
    if (shape.in_pass(Pass).place(0) <= 1) // No axis goes on in the next pass.
        return;
    if constexpr (Pass == 0) {
        turn_by_powers<Inverse>(v, table->first[thread_index()]);
    } else {
#pragma unroll
        for (int k = 0; k < held; k += 2) {
            const auto root = table->second[k / 2][thread_index() % held];
            if (k > 0)
                v[k] = turn<Inverse>(v[k], root.of[0]);
            v[k + 1] = turn<Inverse>(v[k + 1], root.of[1]);
        }
    }
}

/// One gap in 16 keeps every pass free of bank conflicts.
CUDSP_DEVICE int padded(int i) { return i + (i >> 4); }

CUDSP_DEVICE float2* exchange_area()
{
    __shared__ float2 area[points + points / 16];
    return area;
}

/// Deals the tile out anew, from one pass's registers to another's. Each thread writes
/// only what it read last, so no barrier is needed before, except between two transforms
/// in the same direction.
template <int From, int To>
CUDSP_DEVICE void exchange(values& v)
{
    float2* from = exchange_area() + padded(index<From>(thread_index(), 0));
    float2* to = exchange_area() + padded(index<To>(thread_index(), 0));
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

/// From the order of pass 0 to that of pass `Last`, after which no axis may lie.
/// Unscaled.
template <int Last = last_pass, int Pass = 0>
CUDSP_DEVICE void forward(values& v, axes shape, const twiddles* table)
{
    butterflies<false>(v, shape.in_pass(Pass));
    if constexpr (Pass < Last) {
        twiddle<Pass, false>(v, shape, table);
        exchange<Pass, Pass + 1>(v);
        forward<Last, Pass + 1>(v, shape, table);
    }
}

/// The way back. Unscaled.
template <int Last = last_pass, int Pass = 0>
CUDSP_DEVICE void inverse(values& v, axes shape, const twiddles* table)
{
    if constexpr (Pass < Last) {
        inverse<Last, Pass + 1>(v, shape, table);
        exchange<Pass + 1, Pass>(v);
        twiddle<Pass, true>(v, shape, table);
    }
    butterflies<true>(v, shape.in_pass(Pass));
}

/// From what forward() leaves of rows of 2^count points, to rising frequencies in the
/// order of pass 0.
template <class T>
CUDSP_DEVICE void to_natural_order(T (&v)[held], int count)
{
    const auto place_of = [count](int i) {
        return padded(i >> count << count | frequency_at(i, count));
    };
    T* const area = reinterpret_cast<T*>(exchange_area());
    T* const to = area + place_of(index<last_pass>(thread_index(), 0));
    __syncthreads();
#pragma unroll
    for (int slot = 0; slot < held; ++slot)
        to[place_of(slot)] = v[slot];
    __syncthreads();
#pragma unroll
    for (int slot = 0; slot < held; ++slot)
        v[slot] = area[padded(thread_index()) + padded(index<0>(0, slot))];
}

} // namespace gr::cudsp::tile
