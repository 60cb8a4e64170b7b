// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/portable.h"

#include <complex>
#include <numbers>

namespace gr::cudsp {

/// A complex number for code that both back ends share, laid out as std::complex is.
template <class Real>
struct alignas(2 * sizeof(Real)) complex_of {
    Real x;
    Real y = 0;

    static complex_of of(std::complex<double> value)
    {
        return {static_cast<Real>(value.real()), static_cast<Real>(value.imag())};
    }

    CUDSP_PORTABLE complex_of operator+(complex_of b) const { return {x + b.x, y + b.y}; }
    CUDSP_PORTABLE complex_of operator*(Real b) const { return {x * b, y * b}; }
    CUDSP_PORTABLE complex_of operator*(complex_of b) const
    {
        return {x * b.x - y * b.y, x * b.y + y * b.x};
    }
};

/// exp(2 pi j turns).
inline std::complex<double> turn_by(long double turns)
{
    return std::polar(1.0,
                      2 * std::numbers::pi * static_cast<double>(std::fmod(turns, 1)));
}

/// exp(2 pi j step / steps).
inline std::complex<double> turn_by(size_t step, size_t steps)
{
    return turn_by(static_cast<long double>(step % steps) / steps);
}

template <class T>
struct portable_type {
    using type = T;
};
template <class Real>
struct portable_type<std::complex<Real>> {
    using type = complex_of<Real>;
};

/// What shared code calls a sample type.
template <class T>
using portable_t = portable_type<T>::type;

} // namespace gr::cudsp
