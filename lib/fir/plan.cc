// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/plan.h"

#include "engine/arithmetic.h"

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

/// Longer sums in float would miss the accuracy target.
constexpr size_t longest_direct_sum = 4096;

/// Segments start on a cache line if the input does.
constexpr size_t segment_alignment = 16;

size_t fft_size_from(size_t least, const profile& machine)
{
    const auto& sizes = machine.fft_sizes;
    return *std::lower_bound(sizes.begin(), sizes.end() - 1, least);
}

/// Stages for the taps in [first, end), for calls of `outputs`; 0 means long calls.
stages convolve(
    size_t first, size_t end, size_t outputs, const spec& filter, const profile& machine)
{
    stage all{first, end - first};
    if (all.taps <= machine.direct_taps ||
        (filter.decimation > 1 && all.taps <= longest_direct_sum &&
         all.taps <= machine.direct_taps_per_input * filter.decimation))
        return {all};

    const size_t span = all.overlap() + outputs * filter.decimation;
    if (all.taps <= machine.fused_taps)
        all.fft_size = machine.fft_sizes.front();
    else
        all.fft_size = fft_size_from(
            outputs > 0 ? span : machine.size_over_taps * all.taps, machine);
    const size_t longest = machine.fft_sizes.back() / 2;
    if (all.taps <= longest || (outputs > 0 && span <= all.fft_size))
        return {all};

    stages slices;
    const size_t length = ceil_div(all.taps, ceil_div(all.taps, longest));
    for (size_t start = first; start < end; start += length)
        slices.push_back({start, std::min(length, end - start), all.fft_size});
    return slices;
}

} // namespace

size_t stage::overlap() const { return round_up(taps - 1, segment_alignment); }

plan make_plan(const spec& filter, const profile& machine)
{
    const size_t taps = filter.tap_count();
    plan result{{}, convolve(0, taps, 0, filter, machine)};
    if (filter.partition == 0 && taps <= machine.ladder_taps)
        return result;

    size_t head = filter.partition == 0
                      ? machine.first_head
                      : std::max(machine.shortest_head, ceil_pow2(filter.partition));
    for (; head < taps; head *= machine.growth)
        if (const size_t reach = head / filter.decimation; reach > 0)
            result.ladder.push_back({reach, convolve(0, head, reach, filter, machine),
                                     convolve(head, std::min(head * machine.growth, taps),
                                              reach, filter, machine)});
    return result;
}

} // namespace gr::cudsp::fir
