// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cmath>
#include <complex>
#include <cstdint>
#include <format>
#include <stdexcept>
#include <string>
#include <vector>

namespace gr::cudsp {

/// Checks a block's arguments. Each error names the block and the argument.
class arguments
{
public:
    explicit arguments(std::string block) : d_block(std::move(block)) {}

    [[noreturn]] void refuse(const std::string& name, const std::string& why) const
    {
        throw std::invalid_argument(d_block + ": " + name + " " + why);
    }

    size_t in_range(const std::string& name,
                    int64_t value,
                    int64_t least,
                    int64_t most = INT32_MAX) const
    {
        if (value < least || value > most)
            refuse(name,
                   std::format("must be from {} to {}, not {}", least, most, value));
        return value;
    }

    void finite(const std::string& name, std::complex<double> value) const
    {
        if (!std::isfinite(value.real()) || !std::isfinite(value.imag()))
            refuse(name, "is not finite");
    }

    double positive(const std::string& name, double value) const
    {
        finite(name, value);
        if (value <= 0)
            refuse(name, std::format("must be above 0, not {}", value));
        return value;
    }

    /// From `least` to `most` values, all finite.
    template <class T>
    void coefficients(const std::string& name,
                      const std::vector<T>& values,
                      size_t least,
                      size_t most) const
    {
        if (values.size() < least || values.size() > most)
            refuse(name, std::format("must hold from {} to {} values, not {}", least,
                                     most, values.size()));
        for (size_t i = 0; i < values.size(); ++i)
            if (!std::isfinite(std::real(values[i])) ||
                !std::isfinite(std::imag(values[i])))
                refuse(std::format("{}[{}]", name, i), "is not finite");
    }

private:
    std::string d_block;
};

} // namespace gr::cudsp
