// SPDX-License-Identifier: GPL-3.0-or-later
// The two methods that sum products in time.
#include "cuda/launch.h"
#include "engine/arithmetic.h"
#include "fir/gpu/direct.cuh"
#include "fir/gpu/methods.h"
#include "fir/gpu/polyphase.cuh"

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

/// The branch of the output with that number, where the first output is on branch 0.
size_t branch_of(const spec& filter, size_t output)
{
    return output * filter.decimation % filter.interpolation;
}

template <class In, class Tap, class Entry>
class direct_sum : public convolution
{
public:
    direct_sum(const spec& filter, const stage& shape)
        : d_lane_bits(ceil_log2(shape.lanes))
    {
        const size_t rows = filter.interpolation;
        const size_t row_stride = d_lane_bits > 0 ? shape.taps : 1;
        const size_t tap_stride = d_lane_bits > 0 ? 1 : rows;
        std::vector<Entry> entries(rows * shape.taps);
        for (size_t row = 0; row < rows; ++row) {
            const auto taps = row_of(filter, shape, row);
            for (size_t k = 0; k < shape.taps; ++k)
                entries[row * row_stride + k * tap_stride] = taps[k];
        }
        d_entries = cuda::array<Entry>(entries);
        d_table = {d_entries.get(), static_cast<int>(shape.taps),
                   static_cast<int>(row_stride), static_cast<int>(tap_stride)};
    }

    void run(const job& work, native_queue queue) override
    {
        cuda::launch(direct::kernel<In, Tap, Entry>,
                     ceil_div<int64_t>(work.count << d_lane_bits, direct::threads),
                     direct::threads, queue, work, d_table, d_lane_bits);
    }

private:
    static std::vector<Entry> row_of(const spec& filter, const stage& shape, size_t row)
    {
        if constexpr (std::is_same_v<Entry, Tap>) {
            return shape.taps_of<Tap>(filter, filter.paths.front(),
                                      branch_of(filter, row));
        } else {
            const auto taps = shape.taps_of<Tap>(filter, filter.paths.front(), row);
            const auto slopes = slopes_of<Tap>(filter, row);
            std::vector<Entry> both(taps.size());
            for (size_t k = 0; k < taps.size(); ++k)
                both[k] = {taps[k], slopes[k]};
            return both;
        }
    }

    int d_lane_bits;
    cuda::array<Entry> d_entries;
    direct::tap_table<Entry> d_table;
};

template <class In, class Tap>
using plain_sum = direct_sum<In, Tap, Tap>;

template <class In, class Tap>
using sloped_sum = direct_sum<In, Tap, direct::sloped<Tap>>;

template <class In, class Tap>
class polyphase_sum : public convolution
{
public:
    polyphase_sum(const spec& filter, const stage& shape)
        : d_tile(layout_of(*polyphase_tile::fit(filter, shape.taps)))
    {
        const int branches = d_tile.branches;
        const int rows = d_tile.rows;
        std::vector<polyphase::tap_run<Tap>> table(rows * d_tile.row_runs * branches);
        for (int output = 0; output < branches; ++output) {
            const auto taps = shape.taps_of<Tap>(filter, filter.paths.front(),
                                                 branch_of(filter, output));
            const int newest_row = d_tile.lead + output * rows / branches;
            for (int k = 0; k < static_cast<int>(taps.size()); ++k) {
                const int columns_back = ceil_div(k - newest_row, rows);
                const int row = newest_row - k + columns_back * rows;
                table[(row * d_tile.row_runs + columns_back / polyphase::run) * branches +
                      output]
                    .values[columns_back % polyphase::run] = taps[k];
            }
        }
        d_taps = cuda::array(table);
    }

    void run(const job& work, native_queue queue) override
    {
        launch(d_tile.branches > 1 ? polyphase::kernel<In, Tap, true>
                                   : polyphase::kernel<In, Tap, false>,
               work, {}, queue);
    }

protected:
    template <class Kernel>
    void launch(Kernel kernel,
                const job& work,
                const polyphase::turning& shift,
                native_queue queue)
    {
        const int64_t period_start =
            work.first.newest - work.first_residue * d_tile.rows / d_tile.branches;
        d_tile.first_sample =
            period_start - d_tile.lead - (d_tile.row_taps - 1) * d_tile.rows;
        cuda::launch(kernel,
                     ceil_div<int64_t>(work.first_residue + work.count, d_tile.outputs()),
                     {d_tile.threads(), d_tile.shared_bytes}, queue, work, d_tile,
                     d_taps.get(), shift);
    }

    const polyphase::layout& tile() const { return d_tile; }

private:
    static polyphase::layout layout_of(const polyphase_tile& tile)
    {
        return {tile, divisor(tile.rows), divisor(tile.branches), ceil_log2(tile.runs),
                ceil_div(tile.row_taps, polyphase::run),
                // Farther ahead where fewer outputs pass through the cache.
                static_cast<int>(int64_t{2} * cuda::prefetch_distance<In>() * tile.rows /
                                 (tile.rows + tile.branches)),
                0};
    }

    polyphase::layout d_tile;
    cuda::array<polyphase::tap_run<Tap>> d_taps;
};

/// Gives what turned taps would, with half the products.
class turning_sum : public polyphase_sum<float2, float>
{
public:
    turning_sum(const spec& filter, const stage& shape)
        : polyphase_sum(filter.unturned(), shape)
    {
        const long double per_sample = filter.shift->turns_per_sample;
        const int rows = tile().rows;
        const auto phasor = [&](int row, int column) {
            const std::complex<float> value(turn_by(-per_sample * (column * rows + row)));
            return float2{value.real(), value.imag()};
        };
        const int runs = ceil_div(tile().columns(), polyphase::run);
        std::vector<float2> by_run(rows * runs + tile().threads());
        for (int i = 0; i < rows * runs; ++i)
            by_run[i] = phasor(i / runs, i % runs * polyphase::run);
        d_by_run = cuda::array(by_run);

        const uint64_t step = phase_of(per_sample);
        d_shift = {divisor(runs),
                   d_by_run.get(),
                   {},
                   {step * (tile().row_taps * rows - 1), step * rows}};
        for (int i = 0; i < polyphase::run; ++i)
            d_shift.along_run[i] = phasor(0, i);
    }

    bool turns_outputs() const override { return true; }

    void run(const job& work, native_queue queue) override
    {
        launch(polyphase::kernel<float2, float, false, true>, work, d_shift, queue);
    }

private:
    cuda::array<float2> d_by_run;
    polyphase::turning d_shift{};
};

} // namespace

std::unique_ptr<convolution> make_direct(const spec& filter, const stage& shape)
{
    return filter.fraction ? make_typed<sloped_sum, float2>(filter, shape)
                           : make_typed<plain_sum, float2>(filter, shape);
}

std::unique_ptr<convolution> make_polyphase(const spec& filter, const stage& shape)
{
    if (filter.may_turn_samples(shape.taps))
        return std::make_unique<turning_sum>(filter, shape);
    return make_typed<polyphase_sum, float2>(filter, shape);
}

} // namespace gr::cudsp::fir
