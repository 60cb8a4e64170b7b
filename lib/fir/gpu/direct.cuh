// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "device/samples.cuh"
#include "fir/backend.h"

/// A sum for each output, for filters whose outputs share few samples or few taps.
namespace gr::cudsp::fir::direct {

constexpr int threads = 256;

/// A tap, and its change toward the next branch.
template <class Tap>
struct alignas(2 * sizeof(Tap)) sloped {
    Tap value;
    Tap slope;
};

template <class Tap>
CUDSP_DEVICE Tap tap_at(Tap tap, float /*fraction*/)
{
    return tap;
}

template <class Tap>
CUDSP_DEVICE Tap tap_at(sloped<Tap> tap, float fraction)
{
    return multiply_add(fraction, tap.slope, tap.value);
}

/// Rows of taps: by branch if they are sloped, and otherwise in the order of use.
template <class Entry>
struct tap_table {
    const Entry* entries;
    int length;
    int row_stride;
    int tap_stride;
};

/// 2^lane_bits threads, up to a warp, sum one output.
template <class In, class Tap, class Entry>
__global__ void __launch_bounds__(threads)
    kernel(job work, tap_table<Entry> table, int lane_bits)
{
    const int lanes = 1 << lane_bits;
    const int lane = thread_index() & (lanes - 1);
    const int64_t m = (block_index() * threads + thread_index()) >> lane_bits;
    const position at = work.at(m);
    const float fraction = static_cast<float>(at.fraction) * 0x1p-32F;
    const unsigned row =
        std::is_same_v<Entry, Tap> && work.interpolation > 1
            ? static_cast<unsigned>(work.first_residue + m) % work.interpolation
            : at.branch;
    const Entry* taps = table.entries + row * table.row_stride;

    product_t<In, Tap> sum{};
    const auto add_up = [&](auto sample) {
#pragma unroll 4
        for (int k = lane; k < table.length; k += lanes)
            sum = multiply_add(tap_at(taps[k * table.tap_stride], fraction),
                               static_cast<working_t<In>>(sample(k)), sum);
    };
    if (at.newest >= table.length && at.newest < work.signal.count) {
        const In* newest = work.signal.now.channel<const In>(0) + at.newest;
        add_up([&](int k) { return newest[-k]; });
    } else if (m < work.count) {
        add_up([&](int k) { return work.signal.template at<In>(at.newest - k); });
    }
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        sum = sum + from_lower_lane(sum, distance);
    if (lane == lanes - 1 && m < work.count)
        work.store(0, m, sum);
}

} // namespace gr::cudsp::fir::direct
