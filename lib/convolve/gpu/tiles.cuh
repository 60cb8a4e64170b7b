// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/steps.h"
#include "device/tile_fft.cuh"

/// Overlap-save in up to three dimensions, in one kernel. A tile holds one piece of an
/// output, or several as its rows. A real row holds two pieces of the same output, so
/// frames never mix.
namespace gr::cudsp::convolve {

/// The lengths of an array's axes, for a kernel.
struct box {
    uint32_t length[axes];

    CUDSP_DEVICE uint32_t points() const { return length[0] * length[1] * length[2]; }

    CUDSP_DEVICE bool holds(uint32_t z, uint32_t y, uint32_t x) const
    {
        return (z < length[0]) & (y < length[1]) & (x < length[2]);
    }

    CUDSP_DEVICE uint32_t index_of(uint32_t z, uint32_t y, uint32_t x) const
    {
        return (z * length[1] + y) * length[2] + x;
    }
};

struct tile_layout {
    axis_cut cuts[axes];
    int bits; ///< Of a piece's points.
    tile::axes shape;
    const tile::twiddles* twiddles;

    grid::place slots[tile::held]; ///< Of thread 0's registers in pass 0.

    /// Its `array` is the tile's row.
    CUDSP_PORTABLE grid::place place_of(uint32_t i) const
    {
        const auto field = [&](int axis, int low) {
            return i >> low & ((1U << cuts[axis].bits) - 1);
        };
        return {i >> bits, field(0, cuts[1].bits + cuts[2].bits), field(1, cuts[2].bits),
                field(2, 0)};
    }

    /// Calls `visit(slot, row, z, y, x)` for each register in pass 0, with `shift(cut)`
    /// added along each axis.
    template <class Shift, class Visit>
    CUDSP_DEVICE void each_point(Shift shift, Visit visit) const
    {
        auto [row, z, y, x] = place_of(threadIdx.x);
        z += shift(cuts[0]);
        y += shift(cuts[1]);
        x += shift(cuts[2]);
#pragma unroll
        for (int slot = 0; slot < tile::held; ++slot)
            visit(slot, row + slots[slot].array, z + slots[slot].z, y + slots[slot].y,
                  x + slots[slot].x);
    }

    /// After the transform, each thread holds part of one row.
    CUDSP_DEVICE uint32_t own_row() const { return threadIdx.x >> (bits - 4); }

    /// Calls `visit(slot, index)` for each register and its place among stored spectra.
    template <class Visit>
    CUDSP_DEVICE void each_bin(uint32_t spectrum, Visit visit) const
    {
        const uint32_t threads = 1 << (bits - 4);
#pragma unroll
        for (int slot = 0; slot < tile::held; ++slot)
            visit(slot,
                  (spectrum << bits) + (threadIdx.x & (threads - 1)) + slot * threads);
    }
};

/// The spectra of kernels, with the inverse transform's scale.
template <class Sample>
CUDSP_TILE_KERNEL analyse_kernels(const Sample* kernels,
                                  box size,
                                  uint32_t count,
                                  float2* spectra,
                                  const __grid_constant__ tile_layout tiles)
{
    const uint32_t first = blockIdx.x << (tile::bits - tiles.bits);
    const float scale = 1 / static_cast<float>(1 << tiles.bits);
    tile::values v = {};
    tiles.each_point(
        [](const axis_cut&) { return 0; },
        [&](int slot, uint32_t row, uint32_t z, uint32_t y, uint32_t x) {
            if (first + row < count && size.holds(z, y, x))
                v[slot] =
                    as_complex(
                        kernels[(first + row) * size.points() + size.index_of(z, y, x)]) *
                    scale;
        });
    tile::forward(v, tiles.shape, tiles.twiddles);
    if (first + tiles.own_row() < count)
        tiles.each_bin(first + tiles.own_row(),
                       [&](int slot, uint32_t at) { spectra[at] = v[slot]; });
}

struct tile_job {
    tile_layout tiles;
    box frame;
    box output;
    box kept; ///< Of each piece.
    pairing pairs;
    grid pieces; ///< Of an output.
    divisor rows_per_output;
    uint32_t rows;
    const float2* spectra;
};

/// Where a piece begins in its output, and its arrays in the batch.
struct alignas(16) piece {
    uint32_t z, y, x;
    uint32_t output;
};

template <class Sample>
__global__ void __launch_bounds__(tile::threads, 3)
    convolve_pieces(const Sample* in, Sample* out, const __grid_constant__ tile_job work)
{
    constexpr int parts = is_real<Sample> ? 2 : 1;
    constexpr int most_rows = tile::points >> least_piece_bits;
    __shared__ piece pieces[parts][most_rows];
    __shared__ uint32_t frame_starts[most_rows];
    const auto& cuts = work.tiles.cuts;
    if (const uint32_t row = threadIdx.x % most_rows, part = threadIdx.x / most_rows;
        part < parts) {
        const uint32_t index = (blockIdx.x << (tile::bits - work.tiles.bits)) + row;
        const auto [output, pair] =
            work.rows_per_output.divide(min(index, work.rows - 1));
        const auto at = work.pieces.place_of(pair * parts + part);
        const bool exists = index < work.rows && at.array == 0;
        pieces[part][row] = {exists ? at.z * cuts[0].hop : 1U << 31, at.y * cuts[1].hop,
                             at.x * cuts[2].hop, output};
        if (part == 0)
            frame_starts[row] = work.pairs.frame_of(output) * work.frame.points();
    }
    __syncthreads();

    // Places before an array wrap around, and so miss it like those after it.
    tile::values v = {};
    auto* const held = reinterpret_cast<Sample(*)[parts]>(v);
    const auto into_frame = [](const axis_cut& cut) { return cut.origin; };
    work.tiles.each_point(into_frame, [&](int slot, uint32_t row, uint32_t z, uint32_t y,
                                          uint32_t x) {
#pragma unroll
        for (int part = 0; part < parts; ++part) {
            const piece own = pieces[part][row];
            const uint32_t index =
                frame_starts[row] + work.frame.index_of(own.z + z, own.y + y, own.x + x);
            if (work.frame.holds(own.z + z, own.y + y, own.x + x))
                held[slot][part] = in[index];
        }
    });

    tile::forward(v, work.tiles.shape, work.tiles.twiddles);
    work.tiles.each_bin(
        work.pairs.kernel_of(pieces[0][work.tiles.own_row()].output),
        [&](int slot, uint32_t at) { v[slot] = v[slot] * work.spectra[at]; });
    tile::inverse(v, work.tiles.shape, work.tiles.twiddles);

    const auto into_output = [](const axis_cut& cut) { return -cut.skip; };
    work.tiles.each_point(into_output, [&](int slot, uint32_t row, uint32_t z, uint32_t y,
                                           uint32_t x) {
        const bool kept = work.kept.holds(z, y, x);
#pragma unroll
        for (int part = 0; part < parts; ++part) {
            const piece own = pieces[part][row];
            const uint32_t index = own.output * work.output.points() +
                                   work.output.index_of(own.z + z, own.y + y, own.x + x);
            if (kept & work.output.holds(own.z + z, own.y + y, own.x + x))
                out[index] = held[slot][part];
        }
    });
}

} // namespace gr::cudsp::convolve
