// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

/// Marks a function that both back ends use.
#ifdef __CUDACC__
#define CUDSP_PORTABLE __host__ __device__ __forceinline__
#else
#define CUDSP_PORTABLE inline
#endif
