// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/feed_forward.cuh"

/// The recursion as it is written, for filters that cannot be scanned. One block walks
/// along the stream, taking at once as many outputs as do not depend on each other.
namespace gr::cudsp::iir::stepwise {

constexpr int max_threads = 1024;

/// A feedback tap that is not zero.
struct echo {
    int lag;
    double gain;
};

/// `recent` is a ring of `mask + 1` outputs, where the batch's first goes to `position`.
/// `width` is at most the shortest lag, and the block's size.
template <class Sample>
__global__ void __launch_bounds__(max_threads) kernel(feed_forward input,
                                                      Sample* out,
                                                      const echo* echoes,
                                                      int echo_count,
                                                      int width,
                                                      wide_t<Sample>* recent,
                                                      int64_t position,
                                                      int64_t mask)
{
    for (int64_t first = 0; first < input.signal.count; first += width) {
        const int64_t at = first + thread_index();
        if (thread_index() < width && at < input.signal.count) {
            wide_t<Sample> sum[1] = {};
            input.add_to<Sample>(sum, at, 1);
            for (int k = 0; k < echo_count; ++k)
                sum[0] =
                    multiply_add(echoes[k].gain,
                                 recent[(position + at - echoes[k].lag) & mask], sum[0]);
            recent[(position + at) & mask] = sum[0];
            out[at] = narrow(sum[0]);
        }
        __syncthreads();
    }
}

} // namespace gr::cudsp::iir::stepwise
