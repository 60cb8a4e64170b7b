// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/fft_plans.h"

#include "cuda/launch.h"

#include <algorithm>

namespace gr::cudsp::cuda {
namespace {

void check_fft(cufftResult status, const char* doing)
{
    if (status != CUFFT_SUCCESS)
        throw std::runtime_error(std::string(doing) + " failed: " +
                                 (status == CUFFT_ALLOC_FAILED
                                      ? "out of GPU memory"
                                      : "cuFFT error " + std::to_string(status)));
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

} // namespace

fft_plans::fft_plans(size_t size, size_t largest_batch) : d_size(size)
{
    size_t most_work = 0;
    for (size_t batch = 1; batch <= largest_batch; batch *= 2) {
        const cufftHandle plan = *d_plans.emplace_back(make_handle());
        size_t work = 0;
        check_fft(cufftSetAutoAllocation(plan, 0), "planning an FFT");
        check_fft(cufftMakePlan1d(plan, static_cast<int>(size), CUFFT_C2C,
                                  static_cast<int>(batch), &work),
                  "planning an FFT");
        most_work = std::max(most_work, work);
    }
    d_work_area = array<std::byte>(most_work);
    for (const auto& plan : d_plans)
        check_fft(cufftSetWorkArea(*plan, d_work_area.get()), "planning an FFT");
}

void fft_plans::run(
    const float2* in, float2* out, size_t count, bool forward, native_queue queue)
{
    for (size_t bits = d_plans.size(); bits-- > 0;)
        for (const size_t batch = size_t{1} << bits; count >= batch; count -= batch) {
            check_fft(cufftSetStream(*d_plans[bits], stream_of(queue)), "running an FFT");
            check_fft(cufftExecC2C(*d_plans[bits], const_cast<float2*>(in), out,
                                   forward ? CUFFT_FORWARD : CUFFT_INVERSE),
                      "running an FFT");
            in += batch * d_size;
            out += batch * d_size;
        }
}

} // namespace gr::cudsp::cuda
