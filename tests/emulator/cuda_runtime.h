// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

// As much of CUDA as the engines use, on the CPU, so that their kernels can be tested and
// linted without a GPU. A block's threads are fibers, and each runs until it must wait:
// a missing barrier usually shows. True races and the memory model need a real card.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numbers>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ thread_local
#define __grid_constant__

struct alignas(8) float2 {
    float x, y;
};
struct alignas(16) double2 {
    double x, y;
};
struct dim3 {
    dim3(unsigned across = 1, unsigned down = 1) : x(across), y(down) {}
    unsigned x, y;
};

extern dim3 threadIdx, blockIdx, blockDim, gridDim;

void __syncthreads();
void __syncwarp();
inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t{a} * b >> 32; }

inline unsigned __brev(unsigned a)
{
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; ++bit)
        reversed |= (a >> bit & 1) << (31 - bit);
    return reversed;
}

namespace emulator {
void run_grid(dim3 grid, dim3 block, const std::function<void()>& kernel);
double value_of_lane(double own, int lane);
} // namespace emulator

template <class T>
T __shfl_up_sync(unsigned /*mask*/, T value, int distance)
{
    const int lane = static_cast<int>(threadIdx.x % 32);
    return static_cast<T>(
        emulator::value_of_lane(value, lane < distance ? lane : lane - distance));
}

inline double __shfl_sync(unsigned /*mask*/, double value, int lane)
{
    return emulator::value_of_lane(value, lane);
}
template <class T>
T __ldg(const T* from)
{
    return *from;
}
// NOLINTEND(bugprone-reserved-identifier)

using std::max;
using std::min;

inline void sincospif(float half_turns, float* sine, float* cosine)
{
    *sine = static_cast<float>(std::sin(std::numbers::pi * half_turns));
    *cosine = static_cast<float>(std::cos(std::numbers::pi * half_turns));
}

enum cudaError_t {
    cudaSuccess,
    cudaErrorMemoryAllocation,
    cudaErrorInvalidConfiguration
};
enum cudaMemcpyKind { cudaMemcpyDefault };
using cudaStream_t = struct CUstream_st*;
constexpr cudaStream_t cudaStreamPerThread = nullptr;

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
};

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                               void (*kernel)(Parameters...),
                               Arguments... arguments)
{
    const auto [grid, block, shared_bytes, stream] = *config;
    if (grid.x == 0 || grid.y == 0 || grid.y > 65535 || block.x == 0 || block.x > 1024 ||
        shared_bytes > 48 << 10)
        return cudaErrorInvalidConfiguration;
    emulator::run_grid(grid, block, [&] { kernel(arguments...); });
    return cudaSuccess;
}

struct cudaFuncAttributes {};
inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, void (*)())
{
    return cudaSuccess;
}

/// The card has the least shared memory that any has.
enum cudaDeviceAttr { cudaDevAttrMaxSharedMemoryPerBlockOptin, cudaDevAttrL2CacheSize };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };
inline cudaError_t cudaGetDevice(int* index)
{
    *index = 0;
    return cudaSuccess;
}
inline cudaError_t
cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int /*device*/)
{
    *value = which == cudaDevAttrL2CacheSize ? 1 << 20 : 48 << 10;
    return cudaSuccess;
}
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel, cudaFuncAttribute, int /*value*/)
{
    return cudaSuccess;
}

/// New memory is full of NaN.
cudaError_t cudaMalloc(void** block, size_t bytes);
cudaError_t cudaFree(void* block);

inline cudaError_t
cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t)
{
    std::memcpy(to, from, bytes);
    return cudaSuccess;
}
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline const char* cudaGetErrorString(cudaError_t) { return "invalid configuration"; }
