// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cuda_runtime.h>

namespace gr::cudsp::cuda {

/// Whether this build has kernels that the calling thread's card can run.
cudaError_t probe_kernels();

} // namespace gr::cudsp::cuda
