// SPDX-License-Identifier: GPL-3.0-or-later
#include "device/for_each.cuh"
#include "fir/gpu/methods.h"

namespace gr::cudsp::fir {
namespace {

void apply(const pointwise& any, size_t channels, size_t count, native_queue queue)
{
    std::visit([&](const auto& step) { cuda::for_each(step, channels, count, queue); },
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
