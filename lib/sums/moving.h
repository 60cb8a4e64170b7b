// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sums/spec.h"
#include "sums/windows.h"

namespace gr::cudsp::sums {

template <class Backend, class T>
class moving_sum : public stencil
{
public:
    moving_sum(const spec& sum, T scale)
        : stencil(needs_of(sum)), d_length(static_cast<int>(sum.length)), d_scale(scale)
    {
        size_t count = sum.call_size;
        for (size_t length = sum.length; (length = chunks_in_core(length)) > 0;) {
            count = ceil_div<size_t>(count, chunk);
            d_levels.push_back(
                {array((length + count) * sum.width), array(count * sum.width)});
        }
    }

    void run(const signal_view& in, const batch& work, native_queue queue) final
    {
        sum({in, wants().width, d_length, 0, static_cast<int>(work.produced), d_scale,
             static_cast<T*>(work.outputs[0])},
            0, queue);
    }

protected:
    /// Once their cores are known.
    virtual void finish(const windows<T>& all, native_queue queue)
    {
        sum_in_chunks<chunk>(all, queue);
    }

private:
    static constexpr size_t least_wide = 64;

    using array = Backend::template array<T>;

    struct level {
        array chunks;
        array cores;
    };

    static needs needs_of(const spec& sum)
    {
        needs wants{sizeof(T), sum.width, sum.length - 1, sum.length - 1};
        wants.largest = {sum.call_size, sum.call_size};
        // Each batch sums a whole window anew, which a CPU feels unless they are as long.
        if (!Backend::launches_cost)
            wants.grain = std::min(sum.length, sum.call_size);
        return wants;
    }

    template <int Chunk>
    static void sum_in_chunks(const windows<T>& all, native_queue queue)
    {
        with_tasks_across<Backend, T>(all.width, [&](auto across) {
            Backend::run_tasks(sum_windows<T, decltype(across), Chunk>{all, across},
                               across.tasks_for(ceil_div(all.count, Chunk)), queue);
        });
    }

    void sum(windows<T> all, size_t depth, native_queue queue)
    {
        if (all.length >= small_chunk && all.length < chunk && all.width >= least_wide)
            return sum_in_chunks<small_chunk>(all, queue);
        if (all.length < chunk)
            return with_tasks_across<Backend, T>(all.count * all.width, [&](auto across) {
                Backend::run_tasks(sum_short_windows<T, decltype(across)>{all, across},
                                   across.tasks_for(1), queue);
            });
        if (const auto whole = static_cast<int>(chunks_in_core(all.length)); whole > 0) {
            T* const chunks = d_levels[depth].chunks.get();
            T* const cores = d_levels[depth].cores.get();
            const int runs = ceil_div(all.count, chunk);
            const size_t rows = whole + runs - 1;
            all.cores = cores;
            all.cored = whole * chunk;
            with_tasks_across<Backend, T>(all.width, [&](auto across) {
                Backend::run_tasks(sum_chunks<T, decltype(across)>{all.in, across,
                                                                   all.first - all.cored,
                                                                   chunks},
                                   across.tasks_for(rows), queue);
            });
            const signal_view sums{
                {}, 0, {chunks}, static_cast<int64_t>(rows * all.width)};
            sum({sums, all.width, whole, whole - 1, runs, T{1}, cores}, depth + 1, queue);
        }
        finish(all, queue);
    }

    int d_length;
    T d_scale;
    std::vector<level> d_levels;
};

} // namespace gr::cudsp::sums
