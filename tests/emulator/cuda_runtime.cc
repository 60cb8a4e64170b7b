// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda_runtime.h"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

#include <array>
#include <cstdlib>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace gr::cudsp {
thread_local double2 launch_shared_memory[(48 << 10) / sizeof(double2)];
}

namespace {

using boost::context::fiber;

fiber scheduler;

/// Threads that have ended no longer count, as on the GPU.
struct barrier {
    unsigned threads = 0;
    unsigned waiting = 0;
    unsigned round = 0;

    void wait()
    {
        const unsigned entered = round;
        ++waiting;
        release_if_full();
        while (round == entered)
            scheduler = std::move(scheduler).resume();
    }

    void leave()
    {
        --threads;
        release_if_full();
    }

    void release_if_full()
    {
        if (waiting == threads) {
            waiting = 0;
            ++round;
        }
    }
};

barrier block_barrier;
std::array<barrier, 32> warp_barriers;

void run_block(const std::function<void()>& kernel)
{
    static boost::context::pooled_fixedsize_stack stacks(size_t{64} << 10);
    std::vector<fiber> threads;
    for (unsigned i = 0; i < blockDim.x; ++i) {
        ++block_barrier.threads;
        ++warp_barriers[i / 32].threads;
        threads.emplace_back(std::allocator_arg, stacks, [&kernel, i](fiber&& caller) {
            scheduler = std::move(caller);
            kernel();
            block_barrier.leave();
            warp_barriers[i / 32].leave();
            return std::move(scheduler);
        });
    }
    while (block_barrier.threads > 0)
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; ++threadIdx.x)
            if (auto& thread = threads[threadIdx.x])
                thread = std::move(thread).resume();
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
void __syncthreads() { block_barrier.wait(); }
void __syncwarp() { warp_barriers[threadIdx.x / 32].wait(); }
// NOLINTEND(bugprone-reserved-identifier)

double emulator::value_of_lane(double own, int lane)
{
    static std::array<double, 1024> offered;
    offered[threadIdx.x] = own;
    __syncwarp();
    const double taken = offered[threadIdx.x / 32 * 32 + lane];
    __syncwarp();
    return taken;
}

void emulator::run_grid(dim3 grid, dim3 block, const std::function<void()>& kernel)
{
    gridDim = grid;
    blockDim = block;
    // Last block first, since a kernel may not count on any order.
    for (blockIdx.y = grid.y; blockIdx.y-- > 0;)
        for (blockIdx.x = grid.x; blockIdx.x-- > 0;)
            run_block(kernel);
}

cudaError_t cudaMalloc(void** block, size_t bytes)
{
    *block = std::memset(std::malloc(bytes), 0xff, bytes);
    return cudaSuccess;
}

cudaError_t cudaFree(void* block)
{
    std::free(block);
    return cudaSuccess;
}
