// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/probe.h"

namespace gr::cudsp::cuda {
namespace {

__global__ void nothing() {}

} // namespace

cudaError_t probe_kernels()
{
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, nothing);
}

} // namespace gr::cudsp::cuda
