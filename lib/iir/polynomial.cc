// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/polynomial.h"

#include <boost/multiprecision/cpp_complex.hpp>

#include <algorithm>

namespace gr::cudsp::iir {
namespace {

using real = boost::multiprecision::cpp_bin_float_50;
using complex = boost::multiprecision::cpp_complex_50;

/// Coefficients from the highest power of z down.
using coefficients = std::vector<complex>;

/// Within a factor of √2 of the magnitude, and much cheaper.
real size_of(const complex& z) { return abs(z.real()) + abs(z.imag()); }

complex value_at(const coefficients& p, const complex& z)
{
    complex value = 0;
    for (const auto& coefficient : p)
        value = value * z + coefficient;
    return value;
}

/// Whether the value at z is zero, to so much of the terms that it sums.
bool vanishes(const coefficients& p, const complex& z, double tolerance)
{
    const real radius = abs(z);
    real terms = 0;
    for (const auto& coefficient : p)
        terms = terms * radius + size_of(coefficient);
    return size_of(value_at(p, z)) <= terms * tolerance;
}

/// Laguerre's method.
std::optional<complex> find_root(const coefficients& p)
{
    const auto degree = static_cast<double>(p.size() - 1);
    complex z(0.3, 0.6);
    for (int iteration = 0; iteration < 200; ++iteration) {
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
        const complex divisor = norm(g + root) > norm(g - root) ? g + root : g - root;
        complex step = divisor == 0 ? complex(1) : degree / divisor;
        if (const real longest = 1 + abs(z); abs(step) > longest)
            step *= longest / abs(step);
        // It would go to and fro through a ring of roots, so a step that does not
        // descend spirals in until it does.
        for (int turn = 0; turn < 200 && norm(value_at(p, z - step)) >= norm(value);
             ++turn)
            step *= complex(0.7, 0.1 + 0.05 * (iteration % 8));
        z -= step;
    }
    return std::nullopt;
}

/// Divides by a polynomial whose leading coefficient is 1, and drops the remainder.
void deflate(coefficients& p, const coefficients& divisor)
{
    const size_t kept = p.size() - divisor.size() + 1;
    for (size_t i = 0; i < kept; ++i)
        for (size_t j = 1; j < divisor.size(); ++j)
            p[i + j] -= p[i] * divisor[j];
    p.resize(kept);
}

coefficients product(const coefficients& p, const coefficients& q)
{
    coefficients result(p.size() + q.size() - 1);
    for (size_t i = 0; i < p.size(); ++i)
        for (size_t j = 0; j < q.size(); ++j)
            result[i + j] += p[i] * q[j];
    return result;
}

bool multiply_out_to(const std::vector<coefficients>& factors, const coefficients& whole)
{
    coefficients found{1};
    for (const auto& each : factors)
        found = product(found, each);
    real error = 0;
    real size = 0;
    for (size_t i = 0; i < whole.size(); ++i) {
        error += size_of(found[i] - whole[i]);
        size += size_of(whole[i]);
    }
    return error <= size * 1e-25;
}

factor rounded(const coefficients& p)
{
    factor result{};
    std::ranges::transform(p, result.begin(), [](const complex& value) {
        return precise(static_cast<long double>(value.real()),
                       static_cast<long double>(value.imag()));
    });
    return result;
}

} // namespace

bool all_real(const taps& values)
{
    return std::ranges::all_of(values, [](auto tap) { return tap.imag() == 0; });
}

std::optional<std::vector<factor>> factorise(const taps& polynomial, bool real)
{
    const coefficients whole(polynomial.begin(), polynomial.end());
    coefficients rest = whole;
    std::vector<coefficients> factors;
    std::vector<coefficients> linear;
    for (; rest.front() == 0; rest.erase(rest.begin()))
        linear.push_back({0, 1});
    while (rest.size() > 1) {
        const auto z = find_root(rest);
        if (!z)
            return std::nullopt;
        if (!real)
            deflate(rest, factors.emplace_back(coefficients{1, -*z}));
        else if (rest.size() == 2 || vanishes(rest, z->real(), 1e-40))
            deflate(rest, linear.emplace_back(coefficients{1, -z->real()}));
        else
            deflate(rest,
                    factors.emplace_back(coefficients{1, -2 * z->real(), norm(*z)}));
    }

    std::ranges::sort(
        linear, [](const auto& x, const auto& y) { return x[1].real() < y[1].real(); });
    for (size_t i = 0; i < linear.size(); ++i)
        if (real && i % 2 == 1)
            factors.back() = product(factors.back(), linear[i]);
        else
            factors.push_back(linear[i]);
    if (factors.empty())
        factors.push_back({1});
    factors.front() = product(factors.front(), rest);
    if (!multiply_out_to(factors, whole))
        return std::nullopt;

    std::vector<factor> result(factors.size());
    std::ranges::transform(factors, result.begin(), rounded);
    return result;
}

// The test of Schur and Cohn, on a circle a little wider, to let integrators pass.
std::optional<bool> has_root_outside(const taps& polynomial)
{
    double others = 0;
    for (size_t i = 1; i < polynomial.size(); ++i)
        others += abs(polynomial[i]);
    if (others <= abs(polynomial.front()))
        return false;

    coefficients p(polynomial.size());
    for (size_t i = 0; i < p.size(); ++i)
        if (polynomial[i] != 0.0)
            p[i] = complex(polynomial[i]) / pow(real(1 + 1e-9), static_cast<int>(i));
    for (size_t products = 0; p.size() > 1; p.pop_back()) {
        if (p.back() == 0)
            continue;
        const complex reflection = p.back() / conj(p.front());
        if (norm(reflection) >= 1)
            return true;
        const coefficients mirror(p.rbegin(), p.rend());
        for (size_t i = 0; i < p.size(); ++i)
            p[i] -= reflection * conj(mirror[i]);
        products += p.size();
        if (products > size_t{1} << 18)
            return std::nullopt;
    }
    return false;
}

} // namespace gr::cudsp::iir
