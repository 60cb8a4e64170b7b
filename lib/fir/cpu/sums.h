// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cpu/backend.h"
#include "engine/arithmetic.h"
#include "fir/backend.h"
#include "fir/cpu/gather.h"

#include <volk/volk.h>

#include <algorithm>

namespace gr::cudsp::fir::on_cpu {

/// The taps of one branch, ready for dot products with windows of the signal. Only the
/// window may be unaligned: VOLK 2.5's unaligned kernels still want aligned real taps.
template <class In, class Tap>
class dot_product
{
public:
    explicit dot_product(const std::vector<Tap>& taps)
        : d_reversed(taps.rbegin(), taps.rend())
    {}

    /// In pieces, so that no running sum gets long enough to lose accuracy.
    In operator()(const In* window) const
    {
        constexpr size_t piece = 1024;
        In total{};
        for (size_t i = 0; i < d_reversed.size(); i += piece) {
            const size_t count = std::min(piece, d_reversed.size() - i);
            In sum{};
            if constexpr (std::is_same_v<In, float>)
                volk_32f_x2_dot_prod_32f_u(&sum, window + i, &d_reversed[i], count);
            else if constexpr (std::is_same_v<Tap, float>)
                volk_32fc_32f_dot_prod_32fc_u(&sum, window + i, &d_reversed[i], count);
            else
                volk_32fc_x2_dot_prod_32fc_u(&sum, window + i, &d_reversed[i], count);
            total += sum;
        }
        return total;
    }

private:
    volk::vector<Tap> d_reversed;
};

template <>
class dot_product<float, gr_complex>
{
public:
    explicit dot_product(const std::vector<gr_complex>& taps)
        : d_real(part(taps, 0)), d_imag(part(taps, 1))
    {}
    gr_complex operator()(const float* window) const
    {
        return {d_real(window), d_imag(window)};
    }

private:
    static std::vector<float> part(const std::vector<gr_complex>& taps, bool imaginary)
    {
        std::vector<float> parts(taps.size());
        std::ranges::transform(taps, parts.begin(), [=](gr_complex tap) {
            return imaginary ? tap.imag() : tap.real();
        });
        return parts;
    }

    dot_product<float, float> d_real;
    dot_product<float, float> d_imag;
};

template <class In, class Tap>
class direct_sum : public convolution
{
public:
    direct_sum(const spec& filter, const stage& shape)
        : d_length(static_cast<int64_t>(shape.taps)), d_stretch(2 * shape.taps + 64)
    {
        for (size_t branch = 0; branch < filter.interpolation; ++branch) {
            d_taps.emplace_back(shape.taps_of<Tap>(filter, filter.paths.front(), branch));
            if (filter.fraction)
                d_slopes.emplace_back(slopes_of<Tap>(filter, branch));
        }
    }

    void run(const job& work, native_queue /*queue*/) override
    {
        const auto room = static_cast<int64_t>(d_stretch.size());
        int64_t gathered = INT64_MIN / 2; // Where the stretch begins in the signal.
        for (int64_t m = 0; m < work.count; ++m) {
            const position at = work.at(m);
            const int64_t oldest = at.newest - (d_length - 1);
            const bool in_place = std::is_same_v<In, Working> && oldest >= 0;
            if (!in_place && at.newest >= gathered + room)
                gather<In>(work.signal, gathered = oldest, room, d_stretch.data());
            const Working* window =
                in_place ? work.signal.now.channel<const Working>(0) + oldest
                         : &d_stretch[oldest - gathered];
            auto sum = d_taps[at.branch](window);
            if (!d_slopes.empty())
                sum += d_slopes[at.branch](window) *
                       (static_cast<float>(at.fraction) * 0x1p-32F);
            work.store(0, m, sum);
        }
    }

private:
    using Working = working_t<In>;

    std::vector<dot_product<Working, Tap>> d_taps;
    std::vector<dot_product<Working, Tap>> d_slopes;
    int64_t d_length;
    std::vector<Working> d_stretch;
};

} // namespace gr::cudsp::fir::on_cpu
