// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/history.h"

#include <algorithm>
#include <utility>

namespace gr::cudsp {

history::history(const memory& where, size_t item_size, size_t depth, size_t channels)
    : d_memory(where), d_item_size(item_size), d_depth(std::max<size_t>(depth, 1)),
      d_channels(channels), d_pitch(2 * d_depth * item_size),
      d_samples(where.allocate(channels * d_pitch))
{}

planes<const void> history::from(size_t index) const
{
    return {d_samples.get() + index * d_item_size, d_pitch};
}

signal_view history::followed_by(planes<const void> now, size_t count) const
{
    return {from(d_end), static_cast<int64_t>(held()), now, static_cast<int64_t>(count)};
}

void history::copy_in(planes<const void> samples, size_t count, native_queue queue)
{
    if (count > 0)
        d_memory.copy({d_samples.get() + d_end * d_item_size, d_pitch, samples.first,
                       samples.pitch, count * d_item_size, d_channels},
                      queue);
    d_end += count;
}

void history::append(planes<const void> samples, size_t count, native_queue queue)
{
    const size_t taken = std::min(count, d_depth);
    if (d_end + taken > 2 * d_depth) {
        const size_t kept = d_depth - taken;
        copy_in(from(std::exchange(d_end, 0) - kept), kept, queue);
    }
    samples.first = samples.channel<const char>(0) + (count - taken) * d_item_size;
    copy_in(samples, taken, queue);
    d_seen += count;
}

void history::assign(const history& other, native_queue queue)
{
    clear();
    append(other.from(other.d_end - other.held()), other.held(), queue);
    d_seen = other.d_seen;
}

} // namespace gr::cudsp
