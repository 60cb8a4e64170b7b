// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/launch.h"
#include "cuda/memory.h"
#include "device/lanes_fft.cuh"
#include "engine/complex.h"

#include <algorithm>

namespace gr::cudsp::lanes {

/// The longest transform that this card does in one pass.
inline int longest_row()
{
    constexpr int worthwhile = 1 << 14; // Beyond it, a multiprocessor holds just one.
    constexpr int padding = 16;
    return std::min<int>(cuda::most_shared_bytes() / static_cast<int>(sizeof(float2)) -
                             padding,
                         worthwhile);
}

/// The tables and the launch of lanes::transform(), for lanes of one length.
class pass
{
public:
    struct options {
        bool columns_in = false;
        bool columns_out = false; ///< As it must be, with columns in.
        /// Takes the input from its middle on. The length must be even.
        bool rotates = false;
        /// If not 0, the lanes are one side of a matrix with so many of them.
        size_t matrix_lanes = 0;
    };

    /// `most_lanes` is the most that an array will have.
    pass(size_t length, size_t most_lanes, const options& how)
        : d_radices(radices_of(length))
    {
        const size_t first = d_radices.front();
        const size_t lanes = lanes_for(length, most_lanes, how.columns_out);
        const auto pitch = static_cast<uint32_t>(length / first | 1);
        d_shape.stage_count = static_cast<int>(d_radices.size());
        d_shape.lanes = divisor(lanes);
        d_shape.lines = divisor(lanes * first);
        d_shape.columns_in = how.columns_in;
        d_shape.columns_out = how.columns_out;
        d_shape.line_pitch = pitch;
        d_shape.lane_pitch = pitch * (how.columns_out ? 1 : first);
        d_shape.part_pitch = pitch * (how.columns_out ? lanes : 1);
        d_block = {
            static_cast<int>(std::min<size_t>(
                round_up<size_t>(lanes * length / first, warp_size), most_threads)),
            static_cast<int>(lanes * first * pitch * sizeof(float2))};

        size_t part = length;
        for (int s = 0; s < d_shape.stage_count; part /= d_radices[s++]) {
            const bool last = s + 1 == d_shape.stage_count;
            const size_t span = (last ? length : part) / d_radices[s];
            d_shape.stages[s] = {
                d_radices[s], static_cast<uint32_t>(lanes * length / d_radices[s]),
                divisor(span),
                last ? nullptr : add_roots(span, 1, part, s == 0 && how.rotates)};
        }
        const size_t last_span = length / d_radices.back();
        d_last_starts = cuda::array<uint32_t>(last_starts(length, last_span));
        d_shape.last_starts = d_last_starts.get();
        if (const size_t points = length * how.matrix_lanes; points > 0)
            between = {add_roots(how.matrix_lanes, last_span, points, false),
                       -2 / static_cast<float>(points)};
    }

    /// Once for each kind of source and sink, before they run.
    template <class Source, class Sink>
    static void prepare()
    {
        cuda::allow_most_shared_memory(transform<Source, Sink>);
    }

    template <class Source, class Sink>
    void run(size_t arrays,
             size_t lanes,
             const Source& source,
             const Sink& sink,
             native_queue queue) const
    {
        layout shape = d_shape;
        shape.blocks = divisor(ceil_div<size_t>(lanes, shape.lanes.value()));
        shape.lanes_in_array = lanes;
        cuda::launch(transform<Source, Sink>, arrays * shape.blocks.value(), d_block,
                     queue, shape, source, sink);
    }

    size_t lanes_in_block() const { return d_shape.lanes.value(); }

    /// For the sink to apply.
    matrix_twiddles between;

private:
    size_t lanes_for(size_t length, size_t most_lanes, bool columns) const
    {
        // Measured on an H200.
        constexpr size_t usual_threads = 200;
        constexpr size_t usual_points = 4096;
        constexpr size_t most_points = 2 * usual_points; // To read 64 bytes at a time.
        const size_t wanted =
            std::clamp<size_t>(usual_threads * d_radices.front() / length, 1,
                               std::max<size_t>(usual_points / length, 1));
        if (!columns)
            return std::min(wanted, most_lanes);
        const auto worth_doubling = [&](size_t lanes) {
            const size_t points = 2 * lanes * length;
            return lanes < 8    ? points <= std::min<size_t>(most_points,
                                                             longest_row() - 32 * lanes)
                   : lanes < 16 ? points <= usual_points
                                : 4 * lanes <= wanted;
        };
        size_t lanes = 4;
        while (lanes < most_lanes && worth_doubling(lanes))
            lanes *= 2;
        return lanes;
    }

    /// For each of `count` indices, the powers 1, 2, 4 and 8 of its root.
    const roots<4>* add_roots(size_t count, size_t step, size_t circle, bool negates_odd)
    {
        std::vector<roots<4>> table(count);
        for (size_t i = 0; i < count; ++i)
            for (int bit = 0; bit < 4; ++bit) {
                const auto [x, y] =
                    complex_of<float>::of(turn_by(i * step << bit, circle) *
                                          (bit == 0 && negates_odd ? -1.0 : 1.0));
                table[i].of[bit] = {x, -y};
            }
        return d_tables.emplace_back(table).get();
    }

    /// The digits of a frequency lie in reverse order.
    std::vector<uint32_t> last_starts(size_t length, size_t count) const
    {
        std::vector<uint32_t> starts(count);
        for (size_t frequency = 0; frequency < count; ++frequency) {
            size_t digits = frequency;
            size_t span = length;
            for (const int radix : d_radices) {
                starts[frequency] +=
                    digits % radix * (span == length ? d_shape.part_pitch : span / radix);
                digits /= radix;
                span /= radix;
            }
        }
        return starts;
    }

    std::vector<int> d_radices;
    layout d_shape{};
    cuda::block_shape d_block{0};
    std::vector<cuda::array<roots<4>>> d_tables;
    cuda::array<uint32_t> d_last_starts;
};

} // namespace gr::cudsp::lanes
