// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cpu/backend.h"
#include "engine/pack.h"
#include "fir/backend.h"
#include "fir/cpu/gather.h"

/// For so few taps that a call to VOLK for each output would cost more than the products.
///
/// A tile of the input is dealt into a row for each phase of the decimation. One tap then
/// meets neighbouring samples in neighbouring outputs of a branch.
namespace gr::cudsp::fir::on_cpu {

inline bool suits_short_sums(const spec& filter, const stage& shape)
{
    return !filter.fraction && shape.taps <= 128 && filter.interpolation <= 256 &&
           filter.decimation <=
               std::clamp<size_t>(shape.taps * filter.interpolation, 8, 32);
}

/// A task for each run of floats in the sums, with the real or imaginary parts of taps.
struct sum_run {
    static constexpr size_t lanes = 8;
    static constexpr size_t packs = 8;
    static constexpr size_t length = lanes * packs;
    using floats = pack<float, lanes>;

    const std::vector<const float*>& samples; ///< Those of the first output, by tap.
    const float* taps;
    size_t tap_stride;
    float* out;

    void operator()(size_t task) const
    {
        floats sums[packs] = {};
        for (size_t k = 0; k < samples.size(); ++k) {
            CUDSP_UNROLL
            for (size_t i = 0; i < packs; ++i)
                sums[i] = sums[i] + floats::read(samples[k] + task * length + i * lanes) *
                                        taps[k * tap_stride];
        }
        for (size_t i = 0; i < packs; ++i)
            sums[i].write(out + task * length + i * lanes);
    }
};

template <class In, class Tap>
class short_sum : public convolution
{
public:
    short_sum(const spec& filter, const stage& shape)
        : d_pitch(periods + 1 + ceil_div(shape.taps, filter.decimation)),
          d_stretch(d_pitch * filter.decimation),
          d_rows(filter.decimation > 1 ? d_stretch.size() : 0), d_samples(shape.taps)
    {
        for (size_t branch = 0; branch < filter.interpolation; ++branch)
            d_taps.push_back(shape.taps_of<Tap>(filter, filter.paths.front(), branch));
    }

    void run(const job& work, native_queue /*queue*/) override
    {
        const int64_t tile = int64_t{periods} * work.interpolation;
        for (int64_t first = 0; first < work.count; first += tile) {
            const int64_t end = std::min(first + tile, work.count);
            const int64_t oldest =
                work.at(first).newest + 1 - static_cast<int64_t>(d_samples.size());
            const Working* rows =
                deal(work, oldest, work.at(end - 1).newest + 1 - oldest);
            for (int64_t m = first; m < std::min(first + work.interpolation, end); ++m) {
                const position at = work.at(m);
                const int64_t count = ceil_div<int64_t>(end - m, work.interpolation);
                find_samples(rows, at.newest - oldest, work.decimation);
                sum(d_taps[at.branch], count);
                for (int64_t i = 0; i < count; ++i)
                    work.store(0, m + i * work.interpolation, output(i));
            }
        }
    }

private:
    using Working = working_t<In>;
    using Out = product_t<Working, Tap>;
    static constexpr size_t periods = 256;
    static constexpr size_t tap_parts = std::is_arithmetic_v<Tap> ? 1 : 2;

    const Working* deal(const job& work, int64_t oldest, int64_t count)
    {
        gather<In>(work.signal, oldest, count, d_stretch.data());
        if (d_rows.empty())
            return d_stretch.data();
        for (int64_t row = 0; row < work.decimation; ++row) {
            Working* to = &d_rows[row * d_pitch];
            for (int64_t i = row; i < count; i += work.decimation)
                *to++ = d_stretch[i];
        }
        return d_rows.data();
    }

    void find_samples(const Working* rows, size_t newest, size_t decimation)
    {
        size_t row = newest % decimation;
        size_t column = newest / decimation;
        for (const float*& sample : d_samples) {
            sample = reinterpret_cast<const float*>(rows + row * d_pitch + column);
            column -= row == 0 ? 1 : 0;
            row = (row == 0 ? decimation : row) - 1;
        }
    }

    void sum(const std::vector<Tap>& taps, size_t count)
    {
        for (size_t part = 0; part < tap_parts; ++part)
            cpu::backend::run_tasks(
                sum_run{d_samples, reinterpret_cast<const float*>(taps.data()) + part,
                        tap_parts, reinterpret_cast<float*>(d_sums[part])},
                ceil_div(count * sizeof(Working), sum_run::length * sizeof(float)),
                nullptr);
    }

    Out output(size_t i) const
    {
        if constexpr (tap_parts == 1)
            return d_sums[0][i];
        else if constexpr (std::is_arithmetic_v<In>)
            return {d_sums[0][i], d_sums[1][i]};
        else
            return {d_sums[0][i].x - d_sums[1][i].y, d_sums[0][i].y + d_sums[1][i].x};
    }

    size_t d_pitch;
    std::vector<std::vector<Tap>> d_taps;
    std::vector<Working> d_stretch;
    std::vector<Working> d_rows;
    std::vector<const float*> d_samples;
    Working d_sums[tap_parts][periods];
};

} // namespace gr::cudsp::fir::on_cpu
