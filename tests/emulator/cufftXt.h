// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cufft.h>

#include <string>

enum cufftXtCallbackType { CUFFT_CB_LD_COMPLEX, CUFFT_CB_LD_COMPLEX_DOUBLE };

float2 load_complex(void*, unsigned long long, void*, void*);
float2 load_real(void*, unsigned long long, void*, void*);
double2 load_complex_double(void*, unsigned long long, void*, void*);

/// The callbacks are linked in, and so need no code of their own.
inline cufftResult cufftXtSetJITCallback(cufftHandle plan,
                                         const std::string& name,
                                         const void*,
                                         size_t,
                                         cufftXtCallbackType,
                                         void** info)
{
    const auto use = [&](auto callback) {
        plan->load = [callback, given = *info](void* in, size_t index, void* values) {
            const auto value = callback(in, index, given, nullptr);
            std::memcpy(static_cast<char*>(values) + index * sizeof(value), &value,
                        sizeof(value));
        };
    };
    name == "load_complex" ? use(load_complex)
    : name == "load_real"  ? use(load_real)
                           : use(load_complex_double);
    return CUFFT_SUCCESS;
}

/// It is as strict about alignment as cuFFT, and spoils the input where cuFFT may.
inline cufftResult cufftXtExec(cufftHandle plan, void* in, void* out, int direction)
{
    auto& kind = plan->kind;
    kind.forward = direction == CUFFT_FORWARD;
    if ((reinterpret_cast<uintptr_t>(in) | reinterpret_cast<uintptr_t>(out)) %
            (kind.doubles ? 16 : 8) !=
        0)
        return CUFFT_INVALID_VALUE;
    for (size_t i = 0; plan->load && i < plan->batch * kind.points(); ++i)
        plan->load(in, i, out);
    gr::cudsp::cpu::backend::fft_plans(kind, 1).run(plan->load ? out : in, out,
                                                    plan->batch, nullptr);
    if (kind.real && !kind.forward)
        std::memset(in, 0xff, plan->batch * kind.in_bytes());
    return CUFFT_SUCCESS;
}
