// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/check.h"
#include "engine/arithmetic.h"
#include <gnuradio/cudsp/engine.h>

#include <bit>

namespace gr::cudsp::cuda {

inline cudaStream_t stream_of(native_queue queue)
{
    return static_cast<cudaStream_t>(queue);
}

/// A block's threads, and the shared memory that it gets beyond its arrays.
struct block_shape {
    block_shape(int thread_count, int bytes = 0)
        : threads(thread_count), shared_bytes(bytes)
    {}
    int threads;
    int shared_bytes;
};

/// Of the calling thread's card.
inline int attribute(cudaDeviceAttr which)
{
    int card = 0;
    int value = 0;
    check(cudaGetDevice(&card), "querying the card");
    check(cudaDeviceGetAttribute(&value, which, card), "querying the card");
    return value;
}

/// The most shared memory that a block can ask for.
inline int most_shared_bytes()
{
    return attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
}

/// How many samples ahead a kernel that streams through memory asks. They take a small
/// part of the cache, or they would be evicted unused: 4 MiB on an H200.
template <class Sample>
int prefetch_distance()
{
    return static_cast<int>(
        std::bit_ceil<size_t>(attribute(cudaDevAttrL2CacheSize) / 16) / sizeof(Sample));
}

/// Lets a kernel without shared arrays of its own ask for all of that.
template <class Kernel>
void allow_most_shared_memory(Kernel kernel)
{
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               most_shared_bytes()),
          "setting a kernel up");
}

/// Calls `use` with the first choice that is at least `value`, or else with the last, as
/// its template argument, to pick a kernel by it.
template <int First, int... Later>
void with_one_of(int value, auto use)
{
    if constexpr (sizeof...(Later) > 0)
        if (value > First)
            return with_one_of<Later...>(value, use);
    use.template operator()<First>();
}

/// The same for every value from Least to Most.
template <int Least, int Most, int... Above>
void with_constant(int value, auto use)
{
    if constexpr (Least < Most)
        with_constant<Least, Most - 1, Most, Above...>(value, use);
    else
        with_one_of<Least, Above...>(value, use);
}

/// A checked kernel launch.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...),
            dim3 grid,
            block_shape block,
            native_queue queue,
            Arguments... arguments)
{
    cudaLaunchConfig_t config{};
    config.gridDim = grid;
    config.blockDim = block.threads;
    config.dynamicSmemBytes = block.shared_bytes;
    config.stream = stream_of(queue);
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

} // namespace gr::cudsp::cuda
