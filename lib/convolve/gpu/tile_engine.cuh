// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/gpu/tiles.cuh"
#include "device/backend.cuh"

#include <algorithm>

namespace gr::cudsp::convolve {

inline box box_of(const extent& shape)
{
    box size{};
    std::copy(shape.begin(), shape.end(), size.length);
    return size;
}

template <class Element>
class tile_engine : public engine
{
public:
    tile_engine(const spec<Element>& job, const tiling& cuts)
        : d_shape(job.shape), d_job(job_for(d_shape, cuts)),
          d_twiddles(tile::twiddles_for(d_job.tiles.shape)),
          d_most_items(std::clamp<size_t>(
              d_shape.streamed ? 2 * d_shape.call_bytes / (sizeof(float2) * item_bins())
                               : SIZE_MAX,
              1,
              d_shape.most_items())),
          d_spectra((d_shape.streamed ? d_most_items : 1) * item_bins())
    {
        d_job.tiles.twiddles = d_twiddles.get();
        d_job.spectra = d_spectra.get();
        if (d_shape.streamed)
            return;
        const cuda::array<Element> kernels(job.kernels);
        cuda::backend::set_up(
            [&](native_queue queue) { analyse(kernels.get(), 1, queue); });
    }

    void run(const batch& work, native_queue queue) override
    {
        if (d_shape.streamed)
            analyse(work.inputs[1], work.produced, queue);
        d_job.rows = work.produced * d_shape.outputs() * d_job.rows_per_output.value();
        cuda::launch(convolve_pieces<Sample>, tiles_for(d_job.rows), tile::threads, queue,
                     static_cast<const Sample*>(work.inputs[0]),
                     static_cast<Sample*>(work.outputs[0]), d_job);
    }

    counts largest_batch() const override { return {d_most_items, d_most_items}; }

private:
    using Sample = std::conditional_t<std::is_same_v<Element, float>, float, float2>;

    static tile_job job_for(const layout& shape, const tiling& cuts)
    {
        tile_layout tiles{};
        extent hops{};
        extent counts{};
        for (int axis = axes - 1; axis >= 0; --axis) {
            tiles.cuts[axis] = cuts[axis];
            tiles.shape = tiles.shape.with(tiles.bits, cuts[axis].bits);
            tiles.bits += cuts[axis].bits;
            hops[axis] = cuts[axis].hop;
            counts[axis] = cuts[axis].count;
        }
        for (int slot = 0; slot < tile::held; ++slot)
            tiles.slots[slot] = tiles.place_of(slot * tile::threads);
        return {tiles,
                box_of(shape.frame),
                box_of(shape.output()),
                box_of(hops),
                shape.pairs(),
                grid(counts),
                divisor(ceil_div(points_in(counts), size_t{is_real<Sample> ? 2 : 1})),
                0,
                nullptr};
    }

    size_t item_bins() const { return d_shape.kernels << d_job.tiles.bits; }

    size_t tiles_for(size_t rows) const
    {
        return ceil_div<size_t>(rows, tile::points >> d_job.tiles.bits);
    }

    void analyse(const void* kernels, size_t items, native_queue queue)
    {
        const auto count = static_cast<uint32_t>(items * d_shape.kernels);
        cuda::launch(analyse_kernels<Sample>, tiles_for(count), tile::threads, queue,
                     static_cast<const Sample*>(kernels), box_of(d_shape.kernel), count,
                     d_spectra.get(), d_job.tiles);
    }

    layout d_shape;
    tile_job d_job;
    cuda::array<tile::twiddles> d_twiddles;
    size_t d_most_items;
    cuda::array<float2> d_spectra;
};

} // namespace gr::cudsp::convolve
