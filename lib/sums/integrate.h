// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/pack.h"
#include "sums/spec.h"

#include <algorithm>
#include <utility>

/// The sum of each period of a stream. Each pass adds up to 16 values that lie evenly
/// spread over a period, and so leaves shorter periods for the next.
namespace gr::cudsp::sums {

constexpr size_t fan_in = 16;

/// The periods that a batch touches.
struct periods {
    int64_t start; ///< Of the first, in items. It may lie before the batch.
    int64_t length;
    int64_t end;   ///< Of the batch.
    divisor lanes; ///< The sums that a pass leaves of each.

    /// One lane of a period, on a pack of elements from `in` on.
    template <int Count, class T>
    CUDSP_PORTABLE pack<T, Count>
    sum(const T* in, int width, uint32_t period, uint32_t lane) const
    {
        const int64_t begin = start + period * length;
        const auto last = static_cast<uint32_t>(within<int64_t>(begin + length, 0, end));
        pack<T, Count> total{};
        for (auto at = static_cast<uint32_t>(within<int64_t>(begin, 0, end)) + lane;
             at < last; at += lanes.value())
            total = total + pack<T, Count>::read(in + at * width);
        return total;
    }
};

/// A row of tasks for each lane of each period.
template <class In, class Wide, class Across>
struct shorten {
    periods all;
    Across across;
    const In* in;
    Wide* out;

    CUDSP_PORTABLE void operator()(uint32_t task) const
    {
        const auto [row, element] = across.place(task);
        const auto [period, lane] = all.lanes.divide(row);
        all.sum<Across::lanes>(in + element, across.width(), period, lane)
            .write(out + (row * across.width() + element));
    }
};

/// The last pass. The first period may have begun earlier, and the last one goes on.
template <class In, class Wide, class Out, class Across>
struct finish {
    periods all;
    Across across;
    const In* in;
    const Wide* carried; ///< Null if nothing is.
    Out* out;
    uint32_t whole; ///< The periods that end.
    Wide* carry_on;

    CUDSP_PORTABLE void operator()(uint32_t task) const
    {
        using wide_pack = pack<Wide, Across::lanes>;
        const auto [period, element] = across.place(task);
        const auto sum = all.sum<Across::lanes>(in + element, across.width(), period, 0);
        Out* const to = out + (period * across.width() + element);
        if (period > 0 && period < whole)
            return sum.write(to);
        auto total = wide_pack::made([&](int lane) -> Wide { return sum[lane]; });
        if (period == 0 && carried)
            total = total + wide_pack::read(carried + element);
        period < whole ? total.write(to) : total.write(carry_on + element);
    }
};

/// On real elements.
template <class Backend, class T>
class integrator : public engine
{
public:
    integrator(const spec& sum, size_t width)
        : d_length(static_cast<int64_t>(sum.length)), d_width(width),
          d_most_items(sum.call_size),
          // The periods that a batch touches are at most three times as long as it is.
          d_partial(std::min(sum.length, d_most_items) > fan_in
                        ? 3 * d_most_items * width / (fan_in / 2)
                        : 0),
          d_spare(std::min(sum.length, d_most_items) > fan_in * fan_in
                      ? 3 * d_most_items * width / (fan_in * fan_in / 4)
                      : 0),
          d_carried(width), d_carry_on(width)
    {
        method = "trees of sums";
    }

    void run(const batch& work, native_queue queue) override
    {
        if (d_length == 1 && work.produced > 0)
            return Backend::where().copy({work.outputs[0], 0, work.inputs[0], 0,
                                          work.produced * d_width * sizeof(T), 1},
                                         queue);
        const auto consumed = static_cast<int64_t>(work.consumed);
        with_tasks_across<Backend, T>(d_width, [&](auto across) {
            reduce(static_cast<const T*>(work.inputs[0]),
                   {work.phase, d_length, consumed, {}}, across, work, queue);
        });
        std::swap(d_carried, d_carry_on);
    }

    counts largest_batch() const override { return {d_most_items, UINT64_MAX}; }

private:
    using wide = std::conditional_t<std::is_integral_v<T>, T, double>;

    template <class In, class Across>
    void reduce(
        const In* in, periods all, Across across, const batch& work, native_queue queue)
    {
        const size_t touched = work.produced + 1;
        auto lanes = ceil_div<int64_t>(std::min(all.length, all.end), fan_in);
        if (lanes % 8 == 0) // Values a power of two apart would fight for a cache's sets.
            ++lanes;
        if (lanes <= 1)
            return Backend::run_tasks(
                finish<In, wide, T, Across>{
                    all, across, in, work.phase < 0 ? d_carried.get() : nullptr,
                    static_cast<T*>(work.outputs[0]),
                    static_cast<uint32_t>(work.produced), d_carry_on.get()},
                across.tasks_for(touched), queue);
        wide* out = static_cast<const void*>(in) == d_partial.get() ? d_spare.get()
                                                                    : d_partial.get();
        all.lanes = divisor(lanes);
        Backend::run_tasks(shorten<In, wide, Across>{all, across, in, out},
                           across.tasks_for(touched * lanes), queue);
        reduce<wide>(out, {0, lanes, static_cast<int64_t>(touched) * lanes, {}}, across,
                     work, queue);
    }

    int64_t d_length;
    size_t d_width;
    size_t d_most_items;
    Backend::template array<wide> d_partial, d_spare, d_carried, d_carry_on;
};

} // namespace gr::cudsp::sums
