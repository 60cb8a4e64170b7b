// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fir/gpu/segments.cuh"

/// Fast convolution. A transform is a matrix of 2^bits rows, each one tile. With one row
/// or two, one kernel does it all. Otherwise the columns are transformed before and
/// after.
///
/// Where lanes are mixed, the spectra of the inputs are stored, and each output sums its
/// products with them. Spectra are in the order in which the threads hold them.
namespace gr::cudsp::fir::overlap_save {

using points = tile::values;

/// A tile of columns with 2^bits points each. With all of its bits, that is one row.
CUDSP_PORTABLE constexpr tile::axes columns_of(int bits)
{
    return tile::axes{}.with(tile::bits - bits, bits);
}

/// The responses of the paths, sorted by their lane of output.
struct responses {
    const float2* spectra;
    const int* first_path; ///< By lane, with one more for the end.
    const int* input_of;   ///< By path.
    int inputs;
};

struct transforms {
    const tile::twiddles* row_twiddles;
    const tile::twiddles* column_twiddles;
    int bits;

    /// The thread's first point in a row of one of the matrices in an array.
    CUDSP_DEVICE size_t offset(int64_t matrix, int row) const
    {
        return ((matrix << bits) + row) * tile::points + thread_index();
    }
};

CUDSP_DEVICE void read_row(points& v, const float2* from)
{
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = from[i * tile::threads];
}

CUDSP_DEVICE void write_row(const points& v, float2* to)
{
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        to[i * tile::threads] = v[i];
}

CUDSP_DEVICE void convolve_row(points& v, const float2* response, const transforms& shape)
{
    tile::forward(v, columns_of(tile::bits), shape.row_twiddles);
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = v[i] * response[i * tile::threads];
    tile::inverse(v, columns_of(tile::bits), shape.row_twiddles);
}

/// Sums one row of a lane's products, and transforms it back.
CUDSP_DEVICE void mix_row(points& v,
                          const float2* spectra,
                          const responses& taps,
                          int64_t transform,
                          int lane,
                          int row,
                          const transforms& shape)
{
#pragma unroll
    for (auto& point : v)
        point = {};
    for (int path = taps.first_path[lane]; path < taps.first_path[lane + 1]; ++path) {
        const float2* input =
            spectra + shape.offset(transform * taps.inputs + taps.input_of[path], row);
        const float2* response = taps.spectra + shape.offset(path, row);
#pragma unroll
        for (int i = 0; i < tile::held; ++i)
            v[i] =
                multiply_add(response[i * tile::threads], input[i * tile::threads], v[i]);
    }
    tile::inverse(v, columns_of(tile::bits), shape.row_twiddles);
}

// Transforms of a single row: one block a piece.

template <class In, class Out>
CUDSP_TILE_KERNEL convolve_tiles(segments cut, const float2* response, transforms shape)
{
    const piece own = cut.piece_at(block_index());
    cut.step = tile::threads; // Known here, so that the addresses cost nothing.
    points v;
    cut.load<In, Out>(v, own, thread_index());
    cut.prefetch_after<In, Out>(own);
    convolve_row(v, response + shape.offset(own.lane, 0), shape);
    cut.store<Out>(v, own, thread_index());
}

template <class In, class Out>
CUDSP_TILE_KERNEL analyse_tiles(segments cut, float2* spectra, transforms shape)
{
    points v;
    cut.load<In, Out>(v, cut.piece_at(block_index()), thread_index());
    tile::forward(v, columns_of(tile::bits), shape.row_twiddles);
    write_row(v, spectra + shape.offset(block_index(), 0));
}

template <class Out>
CUDSP_TILE_KERNEL
mix_tiles(segments cut, const float2* spectra, responses taps, transforms shape)
{
    const piece own = cut.piece_at(block_index());
    points v;
    mix_row(v, spectra, taps, blockIdx.x / cut.lanes, own.lane, 0, shape);
    cut.store<Out>(v, own, thread_index());
}

/// The twiddle between the columns and a row: one factor a thread, and one a register.
class row_twiddle
{
public:
    CUDSP_DEVICE row_twiddle(int row, int bits)
    {
        const int frequency = tile::frequency_at(row, bits);
        const auto root = [&](int column) {
            float2 result;
            sincospif(static_cast<float>(frequency * column) *
                          (-2.0F / static_cast<float>(tile::points << bits)),
                      &result.y, &result.x);
            return result;
        };
        if (thread_index() < tile::held)
            by_slot()[thread_index()] = root(thread_index() * tile::threads);
        d_by_thread = root(thread_index());
        __syncthreads();
    }

    template <bool Inverse>
    CUDSP_DEVICE void apply(points& v) const
    {
#pragma unroll
        for (int i = 0; i < tile::held; ++i)
            v[i] = turn<Inverse>(v[i], d_by_thread * by_slot()[i]);
    }

private:
    CUDSP_DEVICE static float2* by_slot()
    {
        __shared__ points factors;
        return factors;
    }

    float2 d_by_thread;
};

// Transforms of two rows, which one block takes in turn. Their lanes are never mixed.

/// With both rows in registers, half as many blocks fit.
#define CUDSP_PAIR_KERNEL __global__ void __launch_bounds__(tile::threads, 2)

struct row_pair {
    points even;
    points odd;

    /// The two-point transforms of the columns, either way.
    CUDSP_DEVICE void transform_columns()
    {
#pragma unroll
        for (int i = 0; i < tile::held; ++i) {
            const float2 difference = even[i] - odd[i];
            even[i] = even[i] + odd[i];
            odd[i] = difference;
        }
    }

    template <class In, class Out>
    CUDSP_DEVICE void load(const segments& cut, piece own)
    {
        cut.load<In, Out>(even, own, thread_index());
        cut.load<In, Out>(odd, own, thread_index() + tile::points);
    }
};

template <class In, class Out>
CUDSP_PAIR_KERNEL convolve_pairs(segments cut, const float2* response, transforms shape)
{
    const piece own = cut.piece_at(block_index());
    cut.step = tile::threads;
    row_pair v;
    v.load<In, Out>(cut, own);
    cut.prefetch_after<In, Out>(own);
    const row_twiddle twiddle(1, 1);
    v.transform_columns();
    twiddle.apply<false>(v.odd);
    convolve_row(v.even, response + shape.offset(own.lane, 0), shape);
    convolve_row(v.odd, response + shape.offset(own.lane, 1), shape);
    twiddle.apply<true>(v.odd);
    v.transform_columns();
    cut.store<Out>(v.even, own, thread_index());
    cut.store<Out>(v.odd, own, thread_index() + tile::points);
}

template <class In, class Out>
CUDSP_PAIR_KERNEL analyse_pairs(segments cut, float2* spectra, transforms shape)
{
    row_pair v;
    v.load<In, Out>(cut, cut.piece_at(block_index()));
    v.transform_columns();
    tile::forward(v.even, columns_of(tile::bits), shape.row_twiddles);
    write_row(v.even, spectra + shape.offset(block_index(), 0));
    row_twiddle(1, 1).apply<false>(v.odd); // Its barrier separates the two transforms.
    tile::forward(v.odd, columns_of(tile::bits), shape.row_twiddles);
    write_row(v.odd, spectra + shape.offset(block_index(), 1));
}

// Transforms of more rows: a grid's x is the row or the tile of columns, its y the
// piece.

/// Without a response, it leaves the spectrum.
template <bool Convolves>
CUDSP_TILE_KERNEL
transform_rows(segments cut, float2* matrices, const float2* response, transforms shape)
{
    const auto row = static_cast<int>(blockIdx.x);
    float2* own = matrices + shape.offset(blockIdx.y, row);
    points v;
    read_row(v, own);
    const row_twiddle twiddle(row, shape.bits);
    twiddle.apply<false>(v);
    if constexpr (Convolves) {
        convolve_row(v, response + shape.offset(cut.piece_at(blockIdx.y).lane, row),
                     shape);
        twiddle.apply<true>(v);
    } else {
        tile::forward(v, columns_of(tile::bits), shape.row_twiddles);
    }
    write_row(v, own);
}

static CUDSP_TILE_KERNEL mix_rows(segments cut,
                                  const float2* spectra,
                                  responses taps,
                                  float2* matrices,
                                  transforms shape)
{
    const auto row = static_cast<int>(blockIdx.x);
    const row_twiddle twiddle(row, shape.bits);
    points v;
    mix_row(v, spectra, taps, blockIdx.y / cut.lanes, cut.piece_at(blockIdx.y).lane, row,
            shape);
    twiddle.apply<true>(v);
    write_row(v, matrices + shape.offset(blockIdx.y, row));
}

/// A block's tile of columns, in a matrix of 2^Bits rows.
template <int Bits>
struct column_tile {
    static constexpr int size = tile::points << Bits;
    static constexpr int columns = tile::points >> Bits;
    static constexpr int last_pass = (Bits - 1) / 4;
    /// The matrix is written in an order where neighbouring threads hold neighbours.
    static constexpr int stored_pass = last_pass == 0 ? 0 : 1;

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

template <class In, class Out, int Bits>
CUDSP_TILE_KERNEL columns_forward(segments cut, float2* matrices, transforms shape)
{
    using own = column_tile<Bits>;
    cut.step = own::size / tile::held;
    points v;
    cut.load<In, Out>(v, cut.piece_at(blockIdx.y), own::template point<0>(0));
    tile::forward<own::last_pass>(v, columns_of(Bits), shape.column_twiddles);
    if constexpr (own::last_pass != own::stored_pass)
        tile::exchange<own::last_pass, own::stored_pass>(v);

    float2* matrix = matrices + size_t{blockIdx.y} * own::size;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        matrix[own::template point<own::stored_pass>(i)] = v[i];
}

template <class Out, int Bits>
CUDSP_TILE_KERNEL columns_inverse(segments cut, const float2* matrices, transforms shape)
{
    using own = column_tile<Bits>;
    cut.step = own::size / tile::held;
    const float2* matrix = matrices + size_t{blockIdx.y} * own::size;
    points v;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        v[i] = matrix[own::template point<own::stored_pass>(i)];

    if constexpr (own::last_pass != own::stored_pass)
        tile::exchange<own::stored_pass, own::last_pass>(v);
    tile::inverse<own::last_pass>(v, columns_of(Bits), shape.column_twiddles);
    cut.store<Out>(v, cut.piece_at(blockIdx.y), own::template point<0>(0));
}

} // namespace gr::cudsp::fir::overlap_save
