// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/biquad.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <valarray>

namespace gr::cudsp::iir {
namespace {

long double magnitude(const factor& p, precise z)
{
    return abs((p[0] * z + p[1]) * z + p[2]);
}

/// The logarithm of a section's gain at each of some frequencies.
using response = std::valarray<double>;

std::vector<response> responses_of(const std::vector<biquad>& sections)
{
    constexpr int even_points = 64;
    std::vector<long double> angles(even_points);
    for (int i = 0; i < even_points; ++i)
        angles[i] = 2 * std::numbers::pi * i / even_points;
    for (const auto& section : sections)
        angles.push_back(arg(section.pole()));

    std::vector<response> all;
    for (const auto& section : sections) {
        auto& gains = all.emplace_back(angles.size());
        for (size_t i = 0; i < angles.size(); ++i) {
            // On the circle itself, a root would leave only rounding errors.
            const precise z = std::polar(1 + 1e-9L, angles[i]);
            constexpr long double least = 1e-30;
            gains[i] = static_cast<double>(std::log((magnitude(section.b, z) + least) /
                                                    (magnitude(section.a, z) + least)));
        }
    }
    return all;
}

} // namespace

precise biquad::pole() const
{
    const precise centre = -a[1] / 2.0L;
    const precise offset = sqrt(centre * centre - a[2]);
    return norm(centre + offset) >= norm(centre - offset) ? centre + offset
                                                          : centre - offset;
}

std::vector<biquad> pair_up(std::vector<factor> numerators,
                            const std::vector<factor>& denominators)
{
    std::vector<biquad> sections(
        std::max({numerators.size(), denominators.size(), size_t{1}}));
    numerators.resize(sections.size(), {1});
    for (size_t i = 0; i < denominators.size(); ++i)
        sections[i].a = denominators[i];
    std::ranges::stable_sort(sections, [](const auto& x, const auto& y) {
        return norm(x.pole()) > norm(y.pole());
    });
    for (auto& section : sections) {
        const auto left_at_pole = [pole = section.pole()](const factor& b) {
            return magnitude(b, pole) / (abs(b[0]) + abs(b[1]) + abs(b[2]));
        };
        const auto best =
            std::ranges::min_element(numerators, [&](const auto& x, const auto& y) {
                return left_at_pole(x) < left_at_pole(y);
            });
        section.b = *best;
        numerators.erase(best);
    }
    return sections;
}

void balance(std::vector<biquad>& sections)
{
    auto gains = responses_of(sections);
    response before(gains.front().size());
    response after = std::accumulate(gains.begin(), gains.end(), before);
    for (size_t next = 0; next < sections.size(); ++next) {
        // An error is in proportion to the peak gain before it, and meets that after it.
        std::vector<double> errors;
        for (size_t i = next; i < sections.size(); ++i)
            errors.push_back((before + gains[i]).max() + (after - gains[i]).max());
        const size_t best = next + (std::ranges::min_element(errors) - errors.begin());
        std::swap(sections[next], sections[best]);
        std::swap(gains[next], gains[best]);
        before += gains[next];
        after -= gains[next];
    }
}

} // namespace gr::cudsp::iir
