// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fir/segments.cuh"

/// Fast convolution. A transform of one tile takes a single kernel. A longer one is a
/// matrix whose rows are tiles, and takes three: columns, rows, and columns back.
namespace gr::cudsp::fir::overlap_save {

constexpr int row_bits = 12;

/// The taps' spectrum, in the order in which the threads hold it. While `learning`, the
/// kernels are given the taps as their signal, and write it.
struct response {
    float2* spectrum;
    const tile::twiddle* twiddles;
    bool learning;
    float scale;
};

/// Convolves the tile with one row of the response; false if it was only learnt.
CUDSP_DEVICE bool convolve_row(float2 (&v)[tile::held], const response& taps, int row)
{
    __shared__ float2 shared[tile::exchange_size];
    float2* spectrum = taps.spectrum + row * tile::points + thread_index();
    tile::forward<row_bits>(v, shared, taps.twiddles);
    if (taps.learning) {
#pragma unroll
        for (int i = 0; i < tile::held; ++i)
            spectrum[i * tile::threads] = v[i] * taps.scale;
        return false;
    }
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = v[i] * spectrum[i * tile::threads];
    tile::inverse<row_bits>(v, shared, taps.twiddles);
    return true;
}

template <class Sample>
__global__ void __launch_bounds__(tile::threads, 3)
    one_tile(segments<Sample> cut, response taps)
{
    float2 v[tile::held];
    cut.load(v, block_index(), thread_index(), tile::threads);
    if (convolve_row(v, taps, 0))
        cut.store(v, block_index(), thread_index(), tile::threads);
}

/// A block's tile of columns, in a matrix of 2^Bits rows.
template <int Bits>
struct column_tile {
    static constexpr int size = tile::points << Bits;
    static constexpr int columns = tile::points >> Bits;
    /// The matrix is written in an order where neighbouring threads hold neighbours.
    static constexpr int stored_pass = tile::last_pass<Bits> == 0 ? 0 : 1;

    /// Where a register lies in the matrix.
    template <int Pass>
    CUDSP_DEVICE static int point(int slot)
    {
        const auto in_matrix = [](int i) {
            return i / columns * tile::points + i % columns;
        };
        return static_cast<int>(block_index()) * columns +
               in_matrix(tile::index<Pass>(thread_index(), 0)) +
               in_matrix(tile::index<Pass>(0, slot));
    }
};

template <class Sample, int Bits>
__global__ void __launch_bounds__(tile::threads, 3) columns_forward(
    segments<Sample> cut, int64_t first, float2* matrices, const tile::twiddle* twiddles)
{
    using own = column_tile<Bits>;
    __shared__ float2 shared[tile::exchange_size];
    float2 v[tile::held];
    cut.load(v, first + blockIdx.y, own::template point<0>(0), own::size / tile::held);
    tile::forward<Bits>(v, shared, twiddles);
    if constexpr (tile::last_pass<Bits> != own::stored_pass)
        tile::exchange<tile::last_pass<Bits>, own::stored_pass>(v, shared);

    float2* matrix = matrices + size_t{blockIdx.y} * own::size;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        matrix[own::template point<own::stored_pass>(i)] = v[i];
}

template <int Bits>
__global__ void __launch_bounds__(tile::threads, 3) rows(float2* matrices, response taps)
{
    constexpr int size = column_tile<Bits>::size;
    const auto row = static_cast<int>(block_index());
    const auto root = [&](int column) {
        float2 result;
        sincospif(static_cast<float>(tile::frequency_at<Bits>(row) * column) *
                      (-2.0F / size),
                  &result.y, &result.x);
        return result;
    };
    float2* points =
        matrices + size_t{blockIdx.y} * size + row * tile::points + thread_index();
    float2 v[tile::held];
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = points[i * tile::threads];

    // The twiddle between columns and rows, as one factor a thread and one a register.
    __shared__ float2 by_slot[tile::held];
    if (thread_index() < tile::held)
        by_slot[thread_index()] = root(thread_index() * tile::threads);
    const float2 by_thread = root(thread_index());
    __syncthreads();

#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = tile::turn<false>(v[i], by_thread * by_slot[i]);
    if (!convolve_row(v, taps, row))
        return;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        points[i * tile::threads] = tile::turn<true>(v[i], by_thread * by_slot[i]);
}

template <class Sample, int Bits>
__global__ void __launch_bounds__(tile::threads, 3)
    columns_inverse(segments<Sample> cut,
                    int64_t first,
                    const float2* matrices,
                    const tile::twiddle* twiddles)
{
    using own = column_tile<Bits>;
    __shared__ float2 shared[tile::exchange_size];
    const float2* matrix = matrices + size_t{blockIdx.y} * own::size;
    float2 v[tile::held];
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = matrix[own::template point<own::stored_pass>(i)];

    if constexpr (tile::last_pass<Bits> != own::stored_pass)
        tile::exchange<own::stored_pass, tile::last_pass<Bits>>(v, shared);
    tile::inverse<Bits>(v, shared, twiddles);
    cut.store(v, first + blockIdx.y, own::template point<0>(0), own::size / tile::held);
}

} // namespace gr::cudsp::fir::overlap_save
