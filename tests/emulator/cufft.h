// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

// As much of cuFFT as the engines use, on FFTW.

#include "cpu/backend.h"

#include <cuda_runtime.h>

enum cufftResult { CUFFT_SUCCESS, CUFFT_ALLOC_FAILED, CUFFT_INVALID_VALUE };
enum cufftType { CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D };
constexpr int CUFFT_FORWARD = -1;
constexpr int CUFFT_INVERSE = 1;

struct emulated_plan {
    gr::cudsp::fourier kind;
    size_t batch;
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

inline cufftResult cufftMakePlanMany(cufftHandle plan,
                                     int rank,
                                     int* shape,
                                     int*,
                                     int,
                                     int,
                                     int*,
                                     int,
                                     int,
                                     cufftType type,
                                     int batch,
                                     size_t* work)
{
    plan->kind = {{shape, shape + rank},
                  true,
                  type != CUFFT_C2C && type != CUFFT_Z2Z,
                  type >= CUFFT_Z2Z};
    plan->batch = batch;
    *work = 0;
    return CUFFT_SUCCESS;
}
