// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/history.h"

#include <algorithm>

namespace gr::cudsp::fir::on_cpu {

/// Copies a stretch of the signal into one piece.
template <class In, class To>
void gather(const signal_view& signal, int64_t first, int64_t count, To* to)
{
    const auto within = [&](int64_t index) {
        return std::clamp(index, first, first + count);
    };
    const auto* past = signal.past_end.channel<const In>(0);
    const auto* now = signal.now.channel<const In>(0);
    to = std::fill_n(to, within(-signal.past) - first, To{});
    to = std::copy(past + within(-signal.past), past + within(0), to);
    to = std::copy(now + within(0), now + within(signal.count), to);
    std::fill_n(to, first + count - within(signal.count), To{});
}

} // namespace gr::cudsp::fir::on_cpu
