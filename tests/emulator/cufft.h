// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

// As much of cuFFT as the engines use, on FFTW.

#include <cuda_runtime.h>
#include <fftw3.h>

enum cufftResult { CUFFT_SUCCESS, CUFFT_ALLOC_FAILED };
enum cufftType { CUFFT_C2C };
constexpr int CUFFT_FORWARD = FFTW_FORWARD;
constexpr int CUFFT_INVERSE = FFTW_BACKWARD;

struct emulated_plan {
    int size;
    int batch;
};
using cufftHandle = emulated_plan*;

inline cufftResult cufftCreate(cufftHandle* plan)
{
    *plan = new emulated_plan{};
    return CUFFT_SUCCESS;
}
inline void cufftDestroy(cufftHandle plan) { delete plan; }
inline cufftResult cufftSetAutoAllocation(cufftHandle, int) { return CUFFT_SUCCESS; }
inline cufftResult cufftSetWorkArea(cufftHandle, void*) { return CUFFT_SUCCESS; }
inline cufftResult cufftSetStream(cufftHandle, cudaStream_t) { return CUFFT_SUCCESS; }

inline cufftResult
cufftMakePlan1d(cufftHandle plan, int size, cufftType, int batch, size_t* work)
{
    *plan = {size, batch};
    *work = 0;
    return CUFFT_SUCCESS;
}

inline cufftResult cufftExecC2C(cufftHandle plan, float2* in, float2* out, int direction)
{
    auto* once = fftwf_plan_many_dft(1, &plan->size, plan->batch,
                                     reinterpret_cast<fftwf_complex*>(in), nullptr, 1,
                                     plan->size, reinterpret_cast<fftwf_complex*>(out),
                                     nullptr, 1, plan->size, direction, FFTW_ESTIMATE);
    fftwf_execute(once);
    fftwf_destroy_plan(once);
    return CUFFT_SUCCESS;
}
