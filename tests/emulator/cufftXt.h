// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cufft.h>

/// It is as strict about alignment as cuFFT, and spoils the input where cuFFT may.
inline cufftResult cufftXtExec(cufftHandle plan, void* in, void* out, int direction)
{
    auto& kind = plan->kind;
    kind.forward = direction == CUFFT_FORWARD;
    if ((reinterpret_cast<uintptr_t>(in) | reinterpret_cast<uintptr_t>(out)) %
            (kind.doubles ? 16 : 8) !=
        0)
        return CUFFT_INVALID_VALUE;
    gr::cudsp::cpu::backend::fft_plans(kind, 1).run(in, out, plan->batch, nullptr);
    if (kind.real && !kind.forward)
        std::memset(in, 0xff, plan->batch * kind.in_bytes());
    return CUFFT_SUCCESS;
}
