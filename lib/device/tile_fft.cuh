// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"
#include "device/butterflies.cuh"

#include <cmath>
#include <numbers>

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

    CUDSP_PORTABLE constexpr int place(int bit) const
    {
        return in_pass(last_pass - bit / 4).place(bit % 4);
    }

    CUDSP_PORTABLE constexpr held_bits in_pass(int pass) const
    {
        return {static_cast<uint32_t>(places >> 16 * (last_pass - pass)) & 0xffff};
    }
};

/// What the passes before add to the twiddles of a pass's four bits. The middle pass has
/// few that differ.
struct twiddles {
    struct one_way {
        roots<4> middle[held];
        roots<4> last[threads];
    } forward, inverse;

    explicit twiddles(axes shape)
    {
        // `position` holds the bits that are done, which lie above or below the pass's.
        const auto roots_of = [&](int low, int position, bool above) {
            roots<4> all{};
            for (int bit = low; bit < low + 4; ++bit) {
                double turns = 0;
                for (int done = 0; done < bits; ++done)
                    if (const int distance = std::abs(done - bit);
                        position >> done & 1 &&
                        shape.place(std::max(bit, done)) > distance)
                        turns += std::ldexp(above ? -0.5 : 0.5, -distance);
                all.of[bit - low] = {
                    static_cast<float>(std::cos(2 * std::numbers::pi * turns)),
                    static_cast<float>(std::sin(2 * std::numbers::pi * turns))};
            }
            return all;
        };
        for (int i = 0; i < held; ++i) {
            forward.middle[i] = roots_of(4, i << 8, true);
            inverse.middle[i] = roots_of(4, i, false);
        }
        for (int i = 0; i < threads; ++i) {
            forward.last[i] = roots_of(0, i << 4, true);
            inverse.last[i] = roots_of(8, i, false);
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
CUDSP_DEVICE void do_pass(values& v, axes shape, const twiddles::one_way& table)
{
    constexpr bool first = Pass == (Inverse ? last_pass : 0);
    // Whether an axis runs between this pass and the one before shows in the upper one.
    if (first || shape.in_pass(Inverse || first ? Pass : Pass - 1).place(0) <= 1)
        return butterflies<Inverse>(v, shape.in_pass(Pass));
    const unsigned thread = threadIdx.x;
    butterflies<Inverse>(v, shape.in_pass(Pass),
                         Pass == 1 ? table.middle[Inverse ? thread % held : thread / held]
                                   : table.last[thread]);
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
    do_pass<Pass, false>(v, shape, table->forward);
    if constexpr (Pass < Last) {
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
    }
    do_pass<Pass, true>(v, shape, table->inverse);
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
