// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/polynomial.h"

namespace gr::cudsp::iir {

/// A tap that is not zero.
template <class Tap>
struct echo {
    int lag;
    Tap gain;
};

/// Those from `first` on, times a sign. `Tap` is double, or a pair of them.
template <class Tap>
std::vector<echo<Tap>> echoes_of(const taps& values, size_t first, double sign)
{
    std::vector<echo<Tap>> found;
    for (size_t lag = first; lag < values.size(); ++lag)
        if (const auto gain = sign * values[lag]; gain != 0.0) {
            if constexpr (std::is_same_v<Tap, double>)
                found.push_back({static_cast<int>(lag), gain.real()});
            else
                found.push_back({static_cast<int>(lag), {gain.real(), gain.imag()}});
        }
    return found;
}

} // namespace gr::cudsp::iir
