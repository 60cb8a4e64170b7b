// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/memory.h"

#include "cuda/launch.h"

#include <algorithm>

namespace gr::cudsp::cuda {
namespace {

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

    void copy(void* to, const void* from, size_t bytes, native_queue queue) const override
    {
        if (bytes > 0)
            check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_of(queue)),
                  "copying samples");
    }
};

} // namespace

const memory& device_memory()
{
    static const global_memory instance;
    return instance;
}

native_queue setup_queue() { return cudaStreamPerThread; }

void finish(native_queue queue)
{
    check(cudaStreamSynchronize(stream_of(queue)), "running on the GPU");
}

} // namespace gr::cudsp::cuda
