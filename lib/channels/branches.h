// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/pack.h"
#include "engine/stencil.h"

#include <numeric>

/// A polyphase filter on each column of a stream of rows: the whole of a vector filter,
/// and the first half of a channelizer.
///
/// On a time axis where rows are `spacing` apart, outputs are `step` apart. Those that
/// are a period apart use the same taps, on rows that are a stride apart. A task takes a
/// run of them in one column, so that each sample that it loads serves many products.
namespace gr::cudsp::channels {

constexpr int long_run = 16;

struct branches {
    divisor width;
    divisor spacing;
    uint32_t step;
    bool skewed; ///< Each column is one later on the time axis than the one before.
    int length;  ///< The taps of one output.
    int run = 1;
    int block = 4; ///< The taps that a task holds at a time.
    divisor period;
    int stride = 1;

    branches(
        size_t columns, size_t row_spacing, size_t output_step, bool skew, size_t taps)
        : width(columns), spacing(row_spacing), step(output_step), skewed(skew),
          length(static_cast<int>(ceil_div(taps, row_spacing)))
    {
        const size_t common = std::gcd(row_spacing, output_step);
        const size_t rows = output_step / common;
        // Runs need taps to share, and their offsets must fit 32 bits.
        if (static_cast<size_t>(length) < 2 * rows ||
            rows * std::max(columns, row_spacing) > size_t{1} << 22)
            return;
        run = long_run;
        period = divisor(row_spacing / common);
        stride = static_cast<int>(rows);
        const int each = ceil_div(length, stride);
        if (4 * round_up(each, 16) <= 5 * round_up(each, 4))
            block = 16;
    }

    /// The rows that a task's blocks of taps cover.
    CUDSP_PORTABLE int depth() const { return length + (block - 1) * stride; }
    size_t padded_taps() const { return size_t{spacing.value()} * depth(); }

    size_t tasks_for(size_t outputs) const
    {
        const size_t cycle = period.value();
        return (outputs / (cycle * run) * cycle +
                std::min(outputs % (cycle * run), cycle)) *
               width.value();
    }

    /// The most outputs in a batch, for times and tasks to fit 31 bits.
    size_t most_outputs() const
    {
        return (size_t{1} << 29) / std::max(step, width.value());
    }

    /// Calls `use` with the run and the block as constants.
    template <class Use>
    void with_sizes(Use use) const
    {
        using std::integral_constant;
        if (run == 1)
            use(integral_constant<int, 1>{}, integral_constant<int, 4>{});
        else if (block == 4)
            use(integral_constant<int, long_run>{}, integral_constant<int, 4>{});
        else
            use(integral_constant<int, long_run>{}, integral_constant<int, 16>{});
    }
};

/// The work on one batch.
template <class Sample, class Tap>
struct branch_job {
    branches shape;
    signal_view in;
    const Tap* taps;
    int first_time;    ///< Of output 0. It is at most a row before the batch.
    uint32_t rotation; ///< Element e of an output comes from column e + rotation.
    uint32_t count;
    Sample* out;

    struct place {
        uint32_t output; ///< The run's first.
        uint32_t element;
    };

    template <int Run>
    CUDSP_PORTABLE place place_of(uint32_t task) const
    {
        const auto [index, element] = shape.width.divide(task);
        const auto [cycle, phase] = shape.period.divide(index);
        return {cycle * Run * shape.period.value() + phase, element};
    }

    using value = pack<Sample, 1>;

    /// Adds the products to `sums`, and calls `after_block` as it goes. A channelizer
    /// with a stride of 1 may give its channels, which makes every offset a constant.
    template <int Block, int Channels = 0, int Run, class Hook>
    CUDSP_PORTABLE void accumulate(value (&sums)[Run], place own, Hook after_block) const
    {
        const int width = Channels > 0 ? Channels : static_cast<int>(shape.width.value());
        const int spacing =
            Channels > 0 ? Channels : static_cast<int>(shape.spacing.value());
        const int stride = Channels > 0 ? 1 : shape.stride;
        const auto turned = static_cast<int>(own.element + rotation);
        const int column = turned - (turned < width ? 0 : width);
        const int time = first_time + static_cast<int>(own.output * shape.step) -
                         (shape.skewed ? column : 0);
        const auto later = shape.spacing.divide(time + 2 * spacing);
        const Tap* const branch = taps + later.rest;
        const int jump = stride * width;
        with_packs<Sample, 1>(
            in, (int64_t{later.quotient} - 2) * width + column,
            (1 - shape.depth()) * width, (Run - 1) * jump, [&](auto at) {
                for (int offset = 0; offset < stride; ++offset)
                    for (int first = offset; first < shape.length;
                         first += Block * stride) {
                        Tap held[Block];
                        CUDSP_UNROLL
                        for (int k = 0; k < Block; ++k)
                            held[k] = branch[(first + k * stride) * spacing];
                        CUDSP_UNROLL
                        for (int row = 1 - Block; row < Run; ++row) {
                            const value sample = at(row * jump - first * width);
                            CUDSP_UNROLL
                            for (int k = 0; k < Block; ++k)
                                if (row + k >= 0 && row + k < Run)
                                    sums[row + k] =
                                        sums[row + k].plus_product(sample, held[k]);
                        }
                        after_block();
                    }
            });
    }

    template <int Run>
    CUDSP_PORTABLE void store(const value (&values)[Run], place own) const
    {
        const uint32_t period = shape.period.value();
        Sample* const to = out + (own.output * shape.width.value() + own.element);
        CUDSP_UNROLL
        for (int i = 0; i < Run; ++i)
            if (own.output + i * period < count)
                values[i].write(to + i * period * shape.width.value());
    }
};

/// So many products add up accurately in one float.
constexpr int longest_sum = 256;

template <class Sample, class Tap, int Run, int Block>
struct branch_task {
    branch_job<Sample, Tap> job;

    CUDSP_PORTABLE void operator()(uint32_t task) const
    {
        const auto own = job.template place_of<Run>(task);
        pack<Sample, 1> totals[Run] = {};
        pack<Sample, 1> sums[Run] = {};
        const auto collect = [&] {
            CUDSP_UNROLL
            for (int i = 0; i < Run; ++i) {
                totals[i] = totals[i] + sums[i];
                sums[i] = pack<Sample, 1>{};
            }
        };
        int products = 0;
        job.template accumulate<Block>(sums, own, [&] {
            products += Block;
            if (products % longest_sum == 0)
                collect();
        });
        collect();
        job.store(totals, own);
    }
};

template <class Backend, class Sample, class Tap>
void run_branches(const branch_job<Sample, Tap>& job, native_queue queue)
{
    job.shape.with_sizes([&](auto run, auto block) {
        Backend::run_tasks(
            branch_task<Sample, Tap, decltype(run)::value, decltype(block)::value>{job},
            job.shape.tasks_for(job.count), queue);
    });
}

} // namespace gr::cudsp::channels
