// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/history.h"

#include <algorithm>

namespace gr::cudsp {

history::history(const memory& where, size_t item_size, size_t depth)
    : d_memory(where), d_item_size(item_size), d_depth(std::max<size_t>(depth, 1)),
      d_samples(where.allocate(3 * d_depth * item_size))
{}

signal_view history::followed_by(const void* now, size_t count) const
{
    return {at(d_end), static_cast<int64_t>(std::min(d_end, d_depth)), now,
            static_cast<int64_t>(count)};
}

void history::append(const void* samples, size_t count, native_queue queue)
{
    const size_t taken = std::min(count, d_depth);
    if (taken == 0)
        return;
    if (taken == d_depth) {
        clear();
    } else if (d_end + taken > 3 * d_depth) {
        const size_t kept = d_depth - taken;
        d_memory.copy(at(0), at(d_end - kept), kept * d_item_size, queue);
        d_end = kept;
    }
    const auto* newest =
        static_cast<const std::byte*>(samples) + (count - taken) * d_item_size;
    d_memory.copy(at(d_end), newest, taken * d_item_size, queue);
    d_end += taken;
}

void history::assign(const history& other, native_queue queue)
{
    clear();
    append(other.at(0), other.d_end, queue);
}

} // namespace gr::cudsp
