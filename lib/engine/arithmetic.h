// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <bit>
#include <cstddef>

namespace gr::cudsp {

template <class T>
constexpr T ceil_div(T value, T divisor)
{
    return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple)
{
    return ceil_div(value, multiple) * multiple;
}

/// The smallest n with 2^n >= value.
constexpr int ceil_log2(size_t value) { return std::countr_zero(std::bit_ceil(value)); }

} // namespace gr::cudsp
