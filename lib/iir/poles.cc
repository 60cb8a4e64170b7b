// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/poles.h"

#include <boost/multiprecision/cpp_complex.hpp>

#include <algorithm>
#include <complex>

namespace gr::cudsp::iir {
namespace {

using real = boost::multiprecision::cpp_bin_float_50;
using complex = boost::multiprecision::cpp_complex_50;

/// Coefficients from the highest power down.
using polynomial = std::vector<real>;

/// Whether the value at z is zero, to so much of the terms that it sums.
bool vanishes(const polynomial& p, const complex& z, double tolerance)
{
    const real radius = abs(z);
    complex value = 0;
    real terms = 0;
    for (const auto& coefficient : p) {
        value = value * z + coefficient;
        terms = terms * radius + abs(coefficient);
    }
    return abs(value) <= terms * tolerance;
}

/// Laguerre's method.
std::optional<complex> find_root(const polynomial& p)
{
    const auto degree = static_cast<double>(p.size() - 1);
    complex z(0.3, 0.6);
    for (int iteration = 1; iteration < 1000; ++iteration) {
        if (vanishes(p, z, 1e-45))
            return z;
        complex value = 0;
        complex slope = 0;
        complex half_bend = 0;
        for (const auto& coefficient : p) {
            half_bend = half_bend * z + slope;
            slope = slope * z + value;
            value = value * z + coefficient;
        }
        const complex g = slope / value;
        const complex root =
            sqrt((degree - 1) * (degree * (g * g - 2 * half_bend / value) - g * g));
        const complex divisor = abs(g + root) > abs(g - root) ? g + root : g - root;
        complex step = divisor == 0 ? complex(1) : degree / divisor;
        // Short steps, and now and then a crooked one, get out of flats and cycles.
        if (const real longest = (1 + abs(z)) / 4; abs(step) > longest)
            step *= longest / abs(step);
        z -= iteration % 10 == 0 ? step * complex(0.4, 0.2) : step;
    }
    return std::nullopt;
}

/// Divides by a factor whose leading coefficient is 1.
void deflate(polynomial& p, const polynomial& factor)
{
    const size_t kept = p.size() - factor.size() + 1;
    for (size_t i = 0; i < kept; ++i)
        for (size_t j = 1; j < factor.size(); ++j)
            p[i + j] -= p[i] * factor[j];
    p.resize(kept);
}

pole_pair pair_of(const real& centre, const real& spread)
{
    return {static_cast<double>(centre), static_cast<double>(spread)};
}

/// Leja's order: each pair is as far as can be from those before it.
void spread_out(std::vector<pole_pair>& pairs)
{
    const auto distance_from = [](const pole_pair& a, auto first, auto end) {
        const auto pole = a.centre + std::sqrt(std::complex<double>(a.spread));
        double product = 1;
        for (; first != end; ++first)
            product *=
                std::abs((pole - first->centre) * (pole - first->centre) - first->spread);
        return product;
    };
    for (auto next = pairs.begin(); next != pairs.end(); ++next)
        std::iter_swap(next, std::max_element(next, pairs.end(), [&](auto& a, auto& b) {
                           return distance_from(a, pairs.begin(), next) <
                                  distance_from(b, pairs.begin(), next);
                       }));
}

} // namespace

double pole_pair::radius() const
{
    return spread < 0 ? std::sqrt(centre * centre - spread)
                      : std::abs(centre) + std::sqrt(spread);
}

std::optional<std::vector<pole_pair>> find_poles(const std::vector<double>& feedback)
{
    polynomial p{1};
    for (const double tap : feedback)
        p.emplace_back(-tap);
    while (p.back() == 0)
        p.pop_back();

    std::vector<pole_pair> pairs;
    std::vector<real> real_poles;
    while (p.size() > 1) {
        const auto z = find_root(p);
        if (!z)
            return std::nullopt;
        if (p.size() == 2 || vanishes(p, z->real(), 1e-40)) {
            real_poles.push_back(z->real());
            deflate(p, {1, -z->real()});
        } else {
            pairs.push_back(pair_of(z->real(), -z->imag() * z->imag()));
            deflate(p, {1, -2 * z->real(), norm(*z)});
        }
    }

    real_poles.resize(real_poles.size() + real_poles.size() % 2);
    std::sort(real_poles.begin(), real_poles.end());
    for (size_t i = 0; i < real_poles.size(); i += 2) {
        const real half_gap = (real_poles[i + 1] - real_poles[i]) / 2;
        pairs.push_back(pair_of(real_poles[i] + half_gap, half_gap * half_gap));
    }
    spread_out(pairs);
    return pairs;
}

} // namespace gr::cudsp::iir
