// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/launch.h"
#include "engine/arithmetic.h"
#include "fir/gpu/methods.h"

namespace gr::cudsp::fir {
namespace {

constexpr int threads = 256;
constexpr int per_thread = 8;

template <class Step>
__global__ void __launch_bounds__(threads)
    for_each(const __grid_constant__ Step step, size_t count)
{
    const size_t first = size_t{blockIdx.x} * threads * per_thread + threadIdx.x;
    if (first + (per_thread - 1) * threads >= count) {
        for (size_t i = first; i < count; i += threads)
            step.write(blockIdx.y, i, step.read(blockIdx.y, i));
        return;
    }
    decltype(step.read(0, 0)) values[per_thread];
#pragma unroll
    for (int turn = 0; turn < per_thread; ++turn)
        values[turn] = step.read(blockIdx.y, first + turn * threads);
#pragma unroll
    for (int turn = 0; turn < per_thread; ++turn)
        step.write(blockIdx.y, first + turn * threads, values[turn]);
}

void apply(const pointwise& any, size_t channels, size_t count, native_queue queue)
{
    if (count > 0)
        std::visit(
            [&](const auto& step) {
                cuda::launch(
                    for_each<std::decay_t<decltype(step)>>,
                    dim3(ceil_div(count, size_t{threads} * per_thread), channels),
                    threads, queue, step, count);
            },
            any);
}

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& filter)
{
    const spec plain = filter.simplified();
    const auto layout = make_plan(plain, gpu_profile());
    const auto make_fast = overlap_save_maker(plain, layout);
    const auto make = [&](const stage& part) {
        switch (part.how) {
        case method::direct:
            return make_direct(plain, part);
        case method::polyphase:
            return make_polyphase(plain, part);
        default:
            return make_fast(part);
        }
    };
    return make_engine(filter, plain, layout, {cuda::device_memory(), apply, make});
}

} // namespace gr::cudsp::fir
