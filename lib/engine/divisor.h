// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/arithmetic.h"
#include "engine/portable.h"

#include <cstdint>

namespace gr::cudsp {

/// Divides numbers under 2^31 by multiplying.
class divisor
{
public:
    struct result {
        uint32_t quotient;
        uint32_t rest;
    };

    divisor() : divisor(1) {}
    explicit divisor(size_t value)
        : d_value(value), d_shift(31 + ceil_log2(value)),
          d_reciprocal(ceil_div<uint64_t>(uint64_t{1} << d_shift, value))
    {}

    CUDSP_PORTABLE uint32_t value() const { return d_value; }

    CUDSP_PORTABLE result divide(uint32_t dividend) const
    {
        const auto quotient =
            static_cast<uint32_t>(uint64_t{dividend} * d_reciprocal >> d_shift);
        return {quotient, dividend - quotient * d_value};
    }

private:
    uint32_t d_value;
    uint32_t d_shift;
    uint32_t d_reciprocal;
};

} // namespace gr::cudsp
