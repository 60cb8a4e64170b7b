// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/memory.h"

#include "cuda/launch.h"
#include "engine/arithmetic.h"

#include <algorithm>

namespace gr::cudsp::cuda {
namespace {

constexpr int threads = 256;
constexpr int per_thread = 4;

template <class Word>
__global__ void
copy_words(Word* __restrict__ to, const Word* __restrict__ from, size_t count)
{
    size_t at = size_t{blockIdx.x} * threads * per_thread + threadIdx.x;
#pragma unroll
    for (int i = 0; i < per_thread; ++i, at += threads)
        if (at < count)
            to[at] = from[at];
}

template <class Word>
void copy_as(void* to, const void* from, size_t bytes, native_queue queue)
{
    if (const size_t count = bytes / sizeof(Word); count > 0)
        launch(copy_words<Word>, ceil_div(count, size_t{threads} * per_thread), threads,
               queue, static_cast<Word*>(to), static_cast<const Word*>(from), count);
}

class global_memory : public memory
{
public:
    std::shared_ptr<std::byte> allocate(size_t bytes) const override
    {
        void* block = nullptr;
        check(cudaMalloc(&block, std::max<size_t>(bytes, 1)),
              ("allocating " + std::to_string(bytes) + " bytes of GPU memory").c_str());
        return {static_cast<std::byte*>(block), cudaFree};
    }

    // A kernel, since a copy engine may be busy with a long transfer.
    void copy(void* to, const void* from, size_t bytes, native_queue queue) const override
    {
        const size_t alignment =
            reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes;
        if (alignment % sizeof(float) == 0)
            copy_as<float>(to, from, bytes, queue);
        else
            copy_as<char>(to, from, bytes, queue);
    }
};

} // namespace

const memory& device_memory()
{
    static const global_memory instance;
    return instance;
}

native_queue setup_queue() { return cudaStreamPerThread; }

void transfer(void* to, const void* from, size_t bytes, native_queue queue)
{
    if (bytes > 0)
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_of(queue)),
              "copying samples");
}

void finish(native_queue queue)
{
    check(cudaStreamSynchronize(stream_of(queue)), "running on the GPU");
}

} // namespace gr::cudsp::cuda
