// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cpu/backend.h"
#include "engine/arithmetic.h"
#include "fir/backend.h"
#include "fir/cpu/gather.h"

#include <volk/volk.h>

#include <algorithm>

namespace gr::cudsp::fir::on_cpu {

template <class In, class Tap>
class overlap_save : public convolution
{
public:
    overlap_save(const spec& filter, const stage& shape)
        : d_overlap(static_cast<int64_t>(shape.overlap())),
          d_hop(static_cast<int64_t>(shape.hop())), d_time(shape.fft_size),
          d_bins(std::is_same_v<Out, float> ? shape.fft_size / 2 + 1 : shape.fft_size),
          d_product(d_bins.size()), d_inputs(filter.inputs, d_bins),
          d_forward(transform_of(shape, true), d_time.data(), d_bins.data()),
          d_inverse(transform_of(shape, false), d_bins.data(), d_time.data()),
          d_responses(filter.outputs * filter.interpolation)
    {
        for (const auto& each : filter.paths)
            for (size_t branch = 0; branch < filter.interpolation; ++branch) {
                const auto taps = shape.taps_of<Tap>(filter, each, branch);
                const auto scale = [&](Tap tap) {
                    return tap / static_cast<float>(shape.fft_size);
                };
                std::fill(std::ranges::transform(taps, d_time.begin(), scale).out,
                          d_time.end(), Out{});
                d_forward();
                d_responses[each.output * filter.interpolation + branch].push_back(
                    {each.input, d_bins});
            }
    }

    void run(const job& work, native_queue /*queue*/) override
    {
        for (int64_t m = 0; m < work.count;) {
            const position first = work.at(m);
            for (size_t input = 0; input < d_inputs.size(); ++input) {
                gather<In>(work.signal.channel(input), first.newest - d_overlap,
                           d_overlap + d_hop, d_time.data());
                d_forward();
                d_inputs[input] = d_bins;
            }
            const int64_t count = std::min(
                ceil_div(d_hop * work.interpolation - first.branch, work.decimation),
                work.count - m);
            const auto channels =
                static_cast<int>(d_responses.size()) / work.interpolation;
            for (int channel = 0; channel < channels; ++channel)
                for (int64_t i = 0; i < std::min<int64_t>(work.interpolation, count);
                     ++i) {
                    const position at = work.at(m + i);
                    convolve(d_responses[channel * work.interpolation + at.branch]);
                    int64_t point = d_overlap + at.newest - first.newest;
                    for (int64_t j = i; j < count;
                         j += work.interpolation, point += work.decimation)
                        work.store(channel, m + j, d_time[point]);
                }
            m += count;
        }
    }

private:
    using Out = product_t<In, Tap>;
    using spectrum = volk::vector<gr_complex>;
    using responses = std::vector<std::pair<size_t, spectrum>>; ///< Each with its input.

    /// Into d_time.
    void convolve(const responses& paths)
    {
        if (paths.empty())
            std::ranges::fill(d_bins, 0);
        for (const auto& [input, response] : paths) {
            const bool first = &response == &paths.front().second;
            volk_32fc_x2_multiply_32fc((first ? d_bins : d_product).data(),
                                       d_inputs[input].data(), response.data(),
                                       d_bins.size());
            if (!first)
                volk_32fc_x2_add_32fc(d_bins.data(), d_bins.data(), d_product.data(),
                                      d_bins.size());
        }
        d_inverse();
    }

    static fourier transform_of(const stage& shape, bool forward)
    {
        return {{static_cast<int>(shape.fft_size)}, forward, std::is_same_v<Out, float>};
    }

    int64_t d_overlap;
    int64_t d_hop;
    volk::vector<Out> d_time;
    spectrum d_bins;
    spectrum d_product;
    std::vector<spectrum> d_inputs;
    cpu::transform d_forward;
    cpu::transform d_inverse;
    std::vector<responses> d_responses; ///< By output, then branch.
};

} // namespace gr::cudsp::fir::on_cpu
