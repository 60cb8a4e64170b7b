// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/numbers.h"

#include <cfloat>
#include <cmath>
#include <numbers>

/// The element-wise functions, for both back ends. Each takes an `in`, and perhaps a
/// second operand, and gives an `out`.
namespace gr::cudsp::elementwise {

using complex = complex_of<float>;

template <class In, class Out = In>
struct function {
    using in = In;
    using out = Out;
};

template <class T>
struct add : function<T> {
    CUDSP_PORTABLE T operator()(T a, T b = {}) const { return plus(a, b); }
};

template <class T>
struct multiply : function<T> {
    CUDSP_PORTABLE T operator()(T a) const { return a; }
    CUDSP_PORTABLE T operator()(T a, T b) const { return times(a, b); }
};

struct conjugate : function<complex> {
    CUDSP_PORTABLE complex operator()(complex a) const { return {a.x, -a.y}; }
};

struct multiply_conjugate : function<complex> {
    CUDSP_PORTABLE complex operator()(complex a, complex b) const
    {
        return a * conjugate{}(b);
    }
};

struct power : function<complex, float> {
    CUDSP_PORTABLE float operator()(complex a) const { return a.x * a.x + a.y * a.y; }
};

struct magnitude : function<complex, float> {
    CUDSP_PORTABLE float operator()(complex a) const { return sqrtf(power{}(a)); }
};

/// 0 for a number that has no angle. Unlike atan2f(), it vectorises, though in GCC 16
/// only by reference.
struct angle : function<complex, float> {
    CUDSP_PORTABLE float operator()(const complex& a) const
    {
        const float across = fabsf(a.x);
        const float up = fabsf(a.y);
        const bool steep = up > across;
        const float octant = arctangent((steep ? across : up) / (steep ? up : across));
        const float quadrant = steep ? std::numbers::pi_v<float> / 2 - octant : octant;
        const float half = a.x < 0 ? std::numbers::pi_v<float> - quadrant : quadrant;
        return across > 0 || up > 0 ? (a.y < 0 ? -half : half) : 0;
    }

    /// A fit from 0 to 1, within 1.5e-8.
    CUDSP_PORTABLE static float arctangent(float x)
    {
        const float terms[] = {0.00297458234F, -0.0165811533F, 0.0435534922F,
                               -0.0758057437F, 0.106789386F,   -0.142142087F,
                               0.199941372F,   -0.33333167F};
        float sum = 0;
        CUDSP_UNROLL
        for (const float term : terms)
            sum = (sum + term) * (x * x);
        return x + x * sum;
    }
};

/// The real part, 0, or the imaginary one, 1.
struct part : function<complex, float> {
    CUDSP_PORTABLE float operator()(complex a, size_t which) const
    {
        return which == 0 ? a.x : a.y;
    }
};

struct join : function<float, complex> {
    CUDSP_PORTABLE complex operator()(float real, float imaginary = 0) const
    {
        return {real, imaginary};
    }
};

struct logarithm : function<float> {
    float per_octave;
    float offset;

    CUDSP_PORTABLE float operator()(float a) const
    {
        return per_octave * (a <= FLT_MAX ? octaves(a < FLT_MIN ? FLT_MIN : a) : a) +
               offset;
    }

    /// log2f() of a normal number, by the series of atanh, which vectorises.
    CUDSP_PORTABLE static float octaves(float a)
    {
        constexpr int32_t root_of_half = 0x3f3504f3;
        int32_t bits = 0;
        memcpy(&bits, &a, sizeof a);
        const int32_t whole = (bits - root_of_half) >> 23;
        bits -= whole * (1 << 23);
        memcpy(&a, &bits, sizeof a);
        const float x = (a - 1) / (a + 1);
        const float s = x * x;
        const float atanh =
            x + x * s * (1.F / 3 + s * (1.F / 5 + s * (1.F / 7 + s * (1.F / 9))));
        return static_cast<float>(whole) + 2 * std::numbers::log2e_v<float> * atanh;
    }
};

struct demodulate : function<complex, float> {
    float gain;

    CUDSP_PORTABLE float operator()(complex a, complex before) const
    {
        return gain * angle{}(multiply_conjugate{}(a, before));
    }
};

} // namespace gr::cudsp::elementwise
