// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cpu/transform.h"
#include "cpu/vectorised.h"
#include "engine/for_each.h"

#include <volk/volk_alloc.hh>

#include <cstring>

namespace gr::cudsp::cpu {

/// The CPU's means for engines that both back ends share. device/backend.cuh has the
/// GPU's.
struct backend {
    static constexpr const char* fft_library = "FFTW";
    static constexpr bool launches_cost = false;
    static constexpr size_t vector_bytes = 32; ///< What a task should take at once.

    /// Passes through scratch memory are no longer than this, to stay in the cache.
    static constexpr size_t most_pass_bytes = size_t{1} << 18;

    template <class T>
    class array
    {
    public:
        explicit array(size_t count = 0) : d_values(count) {}
        explicit array(const std::vector<T>& values)
            : d_values(values.begin(), values.end())
        {}
        T* get() const { return d_values.empty() ? nullptr : d_values.data(); }

    private:
        mutable volk::vector<T> d_values;
    };

    class fft_plans
    {
    public:
        fft_plans(const fourier& kind, size_t /*usual_batch*/)
            : d_in(kind.in_bytes()), d_out(kind.out_bytes()),
              d_transform(kind, d_in.data(), d_out.data())
        {}

        void run(const void* in, void* out, size_t count, native_queue /*queue*/)
        {
            for (size_t i = 0; i < count; ++i) {
                std::memcpy(d_in.data(), static_cast<const char*>(in) + i * d_in.size(),
                            d_in.size());
                d_transform();
                std::memcpy(static_cast<char*>(out) + i * d_out.size(), d_out.data(),
                            d_out.size());
            }
        }

    private:
        volk::vector<char> d_in;
        volk::vector<char> d_out;
        transform d_transform;
    };

    template <class Step>
    static void for_each(const Step& step, size_t count, native_queue queue)
    {
        for_each(step, 1, count, queue);
    }

    template <class Step>
    static void
    for_each(const Step& step, size_t channels, size_t count, native_queue /*queue*/)
    {
        for (size_t channel = 0; channel < channels; ++channel)
            vectorised([=] {
                for (size_t i = 0; i < count; ++i)
                    step.write(channel, i, step.read(channel, i));
            });
    }

    /// Calls `task(i)` for each index, in any order.
    template <class Task>
    static void run_tasks(const Task& task, size_t count, native_queue /*queue*/)
    {
        vectorised([=] {
            for (size_t i = 0; i < count; ++i)
                task(static_cast<uint32_t>(i));
        });
    }

    static const memory& where() { return host_memory(); }

    /// Has `work(queue)` done before it returns.
    template <class Work>
    static void set_up(Work work)
    {
        work(nullptr);
    }
};

} // namespace gr::cudsp::cpu
