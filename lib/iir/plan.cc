// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/plan.h"

#include <algorithm>

namespace gr::cudsp::iir {
namespace {

/// Raised to the longest call, this is still far from overflow.
constexpr double largest_radius = 1 + 1e-6;

/// Square, row by row.
struct matrix {
    size_t size;
    std::vector<long double> cells = std::vector<long double>(size * size);

    long double& operator()(size_t row, size_t column)
    {
        return cells[row * size + column];
    }

    void square()
    {
        matrix product{size};
        for (size_t row = 0; row < size; ++row)
            for (size_t column = 0; column < size; ++column)
                for (size_t k = 0; k < size; ++k)
                    product(row, column) += (*this)(row, k) * (*this)(k, column);
        cells = product.cells;
    }
};

/// What one sample of silence does to the states of the cascade.
matrix one_step(const std::vector<pole_pair>& cascade)
{
    matrix step{2 * cascade.size()};
    for (size_t state = 0; state < step.size; ++state) {
        long double signal = 0;
        for (size_t s = 0; s < cascade.size(); ++s) {
            const long double u = state == 2 * s ? 1 : 0;
            const long double q = state == 2 * s + 1 ? 1 : 0;
            step(2 * s, state) = cascade[s].centre * u + cascade[s].spread * q + signal;
            step(2 * s + 1, state) = u + cascade[s].centre * q;
            signal = step(2 * s, state) + cascade[s].centre * step(2 * s + 1, state);
        }
    }
    return step;
}

} // namespace

std::optional<scan_plan> plan_scan(const spec& filter)
{
    if (filter.feedback.size() > size_t{2} * max_sections)
        return std::nullopt;
    const auto cascade = find_poles(filter.feedback);
    if (!cascade || std::any_of(cascade->begin(), cascade->end(), [](const auto& pair) {
            return !(pair.radius() <= largest_radius);
        }))
        return std::nullopt;

    scan_plan plan;
    for (const auto& pair : *cascade)
        plan.sections.push_back({pair, {}});
    matrix power = one_step(*cascade);
    for (int bits = 0; bits < longest_call_bits; ++bits, power.square()) {
        if (bits >= tile_bits)
            plan.over_tiles.insert(plan.over_tiles.end(), power.cells.begin(),
                                   power.cells.end());
        else if (bits >= run_bits)
            for (size_t s = 0; s < cascade->size(); ++s)
                plan.sections[s].over_lanes[bits - run_bits] = {
                    static_cast<double>(power(2 * s, 2 * s)),
                    static_cast<double>(power(2 * s, 2 * s + 1)),
                    static_cast<double>(power(2 * s + 1, 2 * s))};
    }
    return plan;
}

} // namespace gr::cudsp::iir
