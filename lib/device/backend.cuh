// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/fft_plans.h"
#include "device/for_each.cuh"

namespace gr::cudsp::cuda {

/// The GPU's means for engines that both back ends share. cpu/backend.h has the CPU's.
struct backend {
    static constexpr const char* fft_library = "cuFFT";
    static constexpr bool launches_cost = true;
    static constexpr size_t vector_bytes = 0;
    static constexpr size_t most_pass_bytes = size_t{1} << 29;

    template <class T>
    using array = cuda::array<T>;
    using fft_plans = cuda::fft_plans;

    template <class Step>
    static void for_each(const Step& step, size_t count, native_queue queue)
    {
        cuda::for_each(step, 1, count, queue);
    }

    template <class Step>
    static void
    for_each(const Step& step, size_t channels, size_t count, native_queue queue)
    {
        cuda::for_each(step, channels, count, queue);
    }

    /// Calls `task(i)` for each index, in any order.
    template <class Task>
    static void run_tasks(const Task& task, size_t count, native_queue queue)
    {
        if (count > 0)
            launch(run_task<Task>, ceil_div<size_t>(count, task_threads), task_threads,
                   queue, task, count);
    }

    static const memory& where() { return device_memory(); }

    /// Has `work(queue)` done before it returns.
    template <class Work>
    static void set_up(Work work)
    {
        work(setup_queue());
        finish(setup_queue());
    }
};

} // namespace gr::cudsp::cuda
