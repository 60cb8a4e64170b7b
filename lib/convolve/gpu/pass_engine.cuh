// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/gpu/passes.cuh"
#include "convolve/plan.h"
#include "device/backend.cuh"
#include "device/lanes_pass.cuh"

namespace gr::cudsp::convolve {

/// For kernels beyond a tile. Each axis takes a pass forward, from the last to the first,
/// and one back. An axis is padded only when its turn comes, and cropped as soon as it is
/// done.
template <class Element>
class pass_engine : public engine_in_rounds
{
public:
    pass_engine(const spec<Element>& job, const passes& whole)
        : engine_in_rounds(job.shape,
                           points_in(whole.padded) * sizeof(float2),
                           cuda::backend::most_pass_bytes),
          d_plan(whole), d_points(points_in(whole.padded)),
          d_kernels(kernels_held() * d_points)
    {
        for (auto& scratch : d_scratch)
            scratch = cuda::array<float2>(d_round * d_points);

        using lanes::pass;
        const size_t width = whole.padded[last];
        if (whole.rows > 1) {
            const size_t rows = whole.rows;
            d_steps.push_back(
                {pass(rows, width / rows, {true, true, false, width / rows}), last,
                 width / rows});
            d_steps.push_back(
                {pass(width / rows, rows, {false, false, false, rows}), matrix_rows, 1});
        } else {
            d_steps.push_back({pass(width, d_points / width, {}), last, 1});
        }
        size_t inner = width;
        for (int axis = last - 1; axis >= 0; inner *= whole.padded[axis--])
            if (whole.padded[axis] > 1)
                d_steps.push_back(
                    {pass(whole.padded[axis], inner, {true, true}), axis, inner});

        pass::prepare<padding_source<Sample>, cropping_sink<float2>>();
        pass::prepare<padding_source<float2>, cropping_sink<float2>>();
        pass::prepare<padding_source<float2>, cropping_sink<Sample>>();
        pass::prepare<product_source, cropping_sink<float2>>();
        pass::prepare<product_source, cropping_sink<Sample>>();
        learn<cuda::backend>(job.kernels);
    }

private:
    using Sample = std::conditional_t<std::is_same_v<Element, float>, float, float2>;
    static constexpr int last = axes - 1;
    /// In place of an axis: the second half of a long one.
    static constexpr int matrix_rows = axes;

    struct step {
        lanes::pass transform;
        int axis;
        size_t inner; ///< The columns of each array that it works on; 1 for rows.
    };

    /// A step's view of arrays whose earlier axes have their own shape.
    struct view {
        size_t arrays; ///< For each frame.
        size_t lanes;
        lanes::strides own; ///< Before the axis is padded, or after it is cropped.
        uint32_t count;
        lanes::strides padded;
        uint32_t padded_count;
        uint32_t unit; ///< Elements for a step along the axis.
    };

    view view_of(const step& each, const extent& shape) const
    {
        using lanes::strides;
        const auto narrow = [](size_t value) { return static_cast<uint32_t>(value); };
        if (each.axis == matrix_rows) {
            const size_t width = d_points / d_plan.rows;
            const auto rows = strides::of_rows(d_points, width);
            return {1, narrow(d_plan.rows), rows, narrow(width), rows, narrow(width), 0};
        }
        size_t outer = 1;
        for (int axis = 0; axis < each.axis; ++axis)
            outer *= shape[axis];
        const size_t unit = each.axis == last ? 1 : each.inner;
        const size_t own = shape[each.axis] * unit;
        const size_t padded = d_plan.padded[each.axis] * unit;
        if (each.inner == 1)
            return {1,
                    outer,
                    strides::of_rows(outer * own, own),
                    narrow(own),
                    strides::of_rows(outer * padded, padded),
                    narrow(padded),
                    1};
        return {outer,
                each.inner,
                strides::of_columns(own, each.inner),
                narrow(own),
                strides::of_columns(padded, each.inner),
                narrow(padded),
                narrow(unit)};
    }

    /// The steps take turns with the scratch arrays, and the last but one has the first.
    void analyse(bounded<const Sample> in,
                 const extent& shape,
                 size_t count,
                 float2* spectra,
                 native_queue queue)
    {
        const float2* from = nullptr;
        for (size_t s = 0; s < d_steps.size(); ++s) {
            const auto& transform = d_steps[s].transform;
            const view part = view_of(d_steps[s], shape);
            float2* to = s + 1 == d_steps.size()
                             ? spectra
                             : d_scratch[(d_steps.size() - s) % 2].get();
            const cropping_sink<float2> sink{{to, part.padded, 0, part.padded_count},
                                             s == 0 ? transform.between
                                                    : lanes::matrix_twiddles{}};
            const auto run = [&](const auto& source) {
                transform.run(count * part.arrays, part.lanes, source, sink, queue);
            };
            in.along = part.own;
            in.count = part.count;
            s == 0 ? run(padding_source<Sample>{in})
                   : run(padding_source<float2>{{from, part.own, 0, part.count}});
            from = to;
        }
    }

    void analyse_kernels(const void* kernels,
                         size_t first,
                         size_t count,
                         size_t place,
                         native_queue queue) override
    {
        const auto* given = static_cast<const Sample*>(kernels);
        analyse({given + first * points_in(d_shape.kernel)}, d_shape.kernel, count,
                d_kernels.get() + place * d_points, queue);
    }

    void convolve(const batch& work, const round& part, native_queue queue) override
    {
        const auto hop = static_cast<uint32_t>(d_plan.hop);
        bounded<const Sample> in{static_cast<const Sample*>(work.inputs[0])};
        in.data += part.first_frame * points_in(d_shape.frame);
        in.origin = -d_plan.origin;
        in.partner = hop;
        analyse(in, d_shape.frame, part.frames, d_scratch[1].get(), queue);

        const extent shape = d_shape.output();
        auto* out =
            static_cast<Sample*>(work.outputs[0]) + part.first_output * points_in(shape);
        for (size_t done = 0; done < d_steps.size(); ++done) {
            const step& each = d_steps[d_steps.size() - 1 - done];
            const view side = view_of(each, shape);
            const float2* from = d_scratch[1 - done % 2].get();
            const auto run = [&](const auto& source, const auto& sink) {
                each.transform.run(part.outputs * side.arrays, side.lanes, source, sink,
                                   queue);
            };
            const auto run_into = [&](const auto& sink) {
                if (done == 0)
                    run(product_source{from, d_kernels.get(), side.padded, part,
                                       1 / static_cast<float>(d_points)},
                        sink);
                else
                    run(padding_source<float2>{{from, side.padded, 0, side.padded_count}},
                        sink);
            };
            if (each.axis == last)
                run_into(cropping_sink<Sample>{
                    {out, side.own, static_cast<uint32_t>(d_plan.skip), side.count, hop},
                    {},
                    -1});
            else
                run_into(cropping_sink<float2>{
                    {d_scratch[done % 2].get(), side.own,
                     each.axis < last ? d_shape.start(each.axis) * side.unit : 0,
                     side.count},
                    each.transform.between});
        }
    }

    passes d_plan;
    size_t d_points;
    std::vector<step> d_steps;
    cuda::array<float2> d_kernels;
    cuda::array<float2> d_scratch[2];
};

} // namespace gr::cudsp::convolve
