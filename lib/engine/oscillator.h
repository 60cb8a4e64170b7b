// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/complex.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace gr::cudsp {

/// An angle in units of 2^-64 turns, which wraps without error.
inline uint64_t phase_of(long double turns)
{
    return static_cast<uint64_t>(
        static_cast<__int128_t>(std::ldexp(std::fmod(turns, 1.0L), 64)));
}

/// A complex tone that never drifts.
struct oscillator {
    uint64_t phase = 0;
    uint64_t step = 0;

    /// Taylor's series around the nearest quarter turn. Unlike sincosf(), it vectorises.
    CUDSP_PORTABLE complex_of<float> operator[](uint64_t index) const
    {
        const auto turns = static_cast<uint32_t>((phase + index * step) >> 32);
        const uint32_t quarter = (turns + (1U << 29)) >> 30;
        const float x =
            static_cast<float>(static_cast<int32_t>(turns - (quarter << 30))) *
            static_cast<float>(std::numbers::pi * 0x1p-31);
        const float s = x * x;
        const float sine =
            x +
            x * s * (-1.F / 6 + s * (1.F / 120 + s * (-1.F / 5040 + s * (1.F / 362880))));
        const float cosine =
            1 + s * (-1.F / 2 + s * (1.F / 24 + s * (-1.F / 720 + s * (1.F / 40320))));
        const float sign = quarter >= 2 ? -1 : 1;
        const bool odd = quarter % 2 == 1;
        return {sign * (odd ? -sine : cosine), sign * (odd ? cosine : sine)};
    }
};

/// A stretch of a tone, from its first value and a table of the turns from there.
struct tone_stretch {
    complex_of<float> first;
    const complex_of<float>* turns;

    CUDSP_PORTABLE complex_of<float> operator[](size_t i) const
    {
        return first * turns[i];
    }
};

/// For a CPU, where a product costs far less than a sine: calls `use(first, stretch,
/// length)` along `count` values of a tone.
template <class Use>
void in_stretches(oscillator tone, size_t count, Use use)
{
    constexpr size_t longest = 128;
    complex_of<float> turns[longest];
    for (size_t i = 0; i < std::min(longest, count); ++i)
        turns[i] = oscillator{0, tone.step}[i];
    for (size_t first = 0; first < count; first += longest)
        use(first, tone_stretch{tone[first], turns}, std::min(longest, count - first));
}

} // namespace gr::cudsp
