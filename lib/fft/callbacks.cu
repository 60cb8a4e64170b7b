// SPDX-License-Identifier: GPL-3.0-or-later
// cuFFT links these into its own kernels when it plans. They are compiled apart from the
// library, and must stand outside any namespace.
#include "fft/weighing.h"

#include <cuda_runtime.h>

namespace {

template <class Result, class In, class Real>
__device__ __forceinline__ Result weighed(const void* in,
                                          unsigned long long index,
                                          const void* step)
{
    using namespace gr::cudsp;
    auto own =
        *static_cast<const fft::weighing<portable_t<In>, complex_of<Real>, Real>*>(step);
    own.in = static_cast<const portable_t<In>*>(in);
    const auto value = own.read(0, index);
    return {value.x, value.y};
}

} // namespace

__device__ float2 load_complex(void* in, unsigned long long index, void* step, void*)
{
    return weighed<float2, std::complex<float>, float>(in, index, step);
}

__device__ float2 load_real(void* in, unsigned long long index, void* step, void*)
{
    return weighed<float2, float, float>(in, index, step);
}

__device__ double2 load_complex_double(void* in,
                                       unsigned long long index,
                                       void* step,
                                       void*)
{
    return weighed<double2, std::complex<double>, double>(in, index, step);
}
