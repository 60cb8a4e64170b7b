// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/check.h"
#include "engine/engine.h"

namespace gr::cudsp::cuda {

inline cudaStream_t stream_of(native_queue queue)
{
    return static_cast<cudaStream_t>(queue);
}

/// A checked kernel launch.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...),
            dim3 grid,
            unsigned threads,
            native_queue queue,
            Arguments... arguments)
{
    cudaLaunchConfig_t config{};
    config.gridDim = grid;
    config.blockDim = threads;
    config.stream = stream_of(queue);
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

} // namespace gr::cudsp::cuda
