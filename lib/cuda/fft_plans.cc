// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/fft_plans.h"

#include "cuda/launch.h"

#include <cufftXt.h>

#include <algorithm>
#include <format>
#include <utility>

namespace gr::cudsp::cuda {
namespace {

void check_fft(cufftResult status, const char* doing)
{
    if (status != CUFFT_SUCCESS)
        throw std::runtime_error(
            std::string(doing) + " failed: " +
            (status == CUFFT_ALLOC_FAILED
                 ? out_of_memory
                 : std::format("cuFFT error {}", std::to_underlying(status))));
}

std::shared_ptr<cufftHandle> make_handle()
{
    auto handle = std::make_unique<cufftHandle>();
    check_fft(cufftCreate(handle.get()), "starting cuFFT");
    return {handle.release(), [](const cufftHandle* made) {
                cufftDestroy(*made);
                delete made;
            }};
}

cufftType type_of(const fourier& kind)
{
    if (!kind.real)
        return kind.doubles ? CUFFT_Z2Z : CUFFT_C2C;
    if (kind.forward)
        return kind.doubles ? CUFFT_D2Z : CUFFT_R2C;
    return kind.doubles ? CUFFT_Z2D : CUFFT_C2R;
}

} // namespace

fft_plan::fft_plan(const fourier& kind, size_t count)
    : batch(count), d_handle(make_handle()),
      d_direction(kind.forward ? CUFFT_FORWARD : CUFFT_INVERSE)
{
    auto shape = kind.shape;
    check_fft(cufftSetAutoAllocation(*d_handle, 0), "planning an FFT");
    check_fft(cufftMakePlanMany(*d_handle, static_cast<int>(shape.size()), shape.data(),
                                nullptr, 1, 0, nullptr, 1, 0, type_of(kind),
                                static_cast<int>(batch), &work_bytes),
              "planning an FFT");
}

void fft_plan::set_work_area(void* area)
{
    check_fft(cufftSetWorkArea(*d_handle, area), "planning an FFT");
}

void fft_plan::run(const void* in, void* out, native_queue queue) const
{
    check_fft(cufftSetStream(*d_handle, stream_of(queue)), "running an FFT");
    check_fft(cufftXtExec(*d_handle, const_cast<void*>(in), out, d_direction),
              "running an FFT");
}

fft_plans::fft_plans(const fourier& kind, size_t usual_batch)
    : d_in_bytes(kind.in_bytes()), d_out_bytes(kind.out_bytes())
{
    for (size_t batch = 1; batch < 2 * usual_batch; batch *= 2)
        d_plans.emplace_back(kind, std::min(batch, usual_batch));
    while (!d_work_area.get()) {
        size_t bytes = 1;
        for (const auto& plan : d_plans)
            bytes = std::max(bytes, plan.work_bytes);
        try {
            d_work_area = array<std::byte>(bytes);
        } catch (const std::runtime_error&) {
            if (d_plans.size() <= 2) // Pairs keep real arrays of odd size aligned.
                throw;
            d_plans.pop_back();
        }
    }
    for (auto& plan : d_plans)
        plan.set_work_area(d_work_area.get());
}

void fft_plans::run(const void* in, void* out, size_t count, native_queue queue) const
{
    size_t done = 0;
    for (auto plan = d_plans.rbegin(); plan != d_plans.rend(); ++plan)
        for (; count - done >= plan->batch; done += plan->batch)
            plan->run(static_cast<const char*>(in) + done * d_in_bytes,
                      static_cast<char*>(out) + done * d_out_bytes, queue);
}

} // namespace gr::cudsp::cuda
