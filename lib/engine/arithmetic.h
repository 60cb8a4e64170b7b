// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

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
constexpr int ceil_log2(size_t value)
{
    int bits = 0;
    while ((size_t{1} << bits) < value)
        ++bits;
    return bits;
}

constexpr size_t ceil_pow2(size_t value) { return size_t{1} << ceil_log2(value); }

} // namespace gr::cudsp
