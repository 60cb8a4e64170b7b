// SPDX-License-Identifier: GPL-3.0-or-later
#include "convolve/plan.h"

#include "engine/radices.h"

#include <cmath>

namespace gr::cudsp::convolve {
namespace {

// The time that a point takes, in passes over memory. Measured on an H200.
constexpr double tile_cost = 2;
constexpr double narrow_tile_cost = 3; // Where its rows are shorter than 32 bytes.
constexpr double axis_cost = 2.7;      // Forward and back.
constexpr double pointwise_cost = 3.5;
constexpr double real_library_share = 0.625;
constexpr int longest_single_pass = 1 << 14;

int quick_length(int least, int multiple)
{
    int64_t best = INT32_MAX;
    for (int64_t fives = multiple; fives < best; fives *= 5)
        for (int64_t threes = fives; threes < best; threes *= 3)
            best = std::min<int64_t>(
                best, threes << ceil_log2(ceil_div<int64_t>(least, threes)));
    return static_cast<int>(best);
}

std::optional<axis_cut> cut_axis(const layout& shape, int axis, int bits)
{
    const int length = 1 << bits;
    const int outputs = shape.output()[axis];
    const int overlap = shape.kernel[axis] - 1;
    if (length >= shape.least_circle(axis))
        return axis_cut{bits, 1, outputs, 0, shape.start(axis)};
    if (length <= overlap)
        return std::nullopt;
    const int hop = length - overlap;
    return axis_cut{bits, ceil_div(outputs, hop), hop, shape.start(axis) - overlap,
                    overlap};
}

double library_cost(const layout& shape, bool real)
{
    const extent padded = padded_shape(shape);
    double passes = pointwise_cost;
    for (const int length : padded)
        passes += length == 1 ? 0 : length <= longest_single_pass ? 2 : 4;
    return passes * static_cast<double>(points_in(padded)) *
           (real ? real_library_share : 1);
}

std::optional<passes> plan_passes(const layout& shape, bool real, int longest_row)
{
    constexpr int last = axes - 1;
    const int overlap = shape.kernel[last] - 1;
    const int outputs = shape.output()[last];
    passes whole{padded_shape(shape), outputs, 0, shape.start(last), 1};
    if (real) {
        whole = {whole.padded, ceil_div(outputs, 2), shape.start(last) - overlap, overlap,
                 1};
        whole.padded[last] = quick_length(whole.hop + overlap, 2);
    }
    const auto [depth, height, width] = whole.padded;
    if (std::max(depth, height) > longest_column)
        return std::nullopt;
    if (width > longest_row)
        whole.rows = depth * height == 1 ? rows_of_matrix(width) : 0;
    return whole.rows > 0 ? std::optional(whole) : std::nullopt;
}

} // namespace

extent padded_shape(const layout& shape)
{
    extent padded{};
    for (int axis = 0; axis < axes; ++axis)
        padded[axis] = quick_length(shape.least_circle(axis), axis == axes - 1 ? 2 : 1);
    return padded;
}

digits digits_for(const layout& shape, int integer_bits)
{
    // A sum's error is a few roundings of the product of the two arrays' norms. Six bits
    // are left for those, and one to tell the nearest integer.
    const double length_bits = std::log2(static_cast<double>(points_in(shape.frame)) *
                                         static_cast<double>(points_in(shape.kernel))) /
                               2;
    for (int count = 1;; ++count)
        if (const int bits = ceil_div(integer_bits, count);
            2 * bits + length_bits + std::log2(count) <= 53 - 7)
            return {count, bits};
}

plan make_plan(const layout& shape, bool real, int longest_row)
{
    plan best;
    double least = library_cost(shape, real);
    if (const auto whole = plan_passes(shape, real, longest_row)) {
        const int count =
            1 + (whole->rows > 1) + (whole->padded[0] > 1) + (whole->padded[1] > 1);
        if (const double cost =
                count * axis_cost * static_cast<double>(points_in(whole->padded));
            cost < least) {
            least = cost;
            best = *whole;
        }
    }
    for (int bits = least_piece_bits; bits <= most_piece_bits; ++bits)
        for (int inner = bits; inner >= 0; --inner)
            for (int middle = 0; inner + middle <= bits; ++middle) {
                const auto z = cut_axis(shape, 0, bits - inner - middle);
                const auto y = cut_axis(shape, 1, middle);
                const auto x = cut_axis(shape, 2, inner);
                if (!z || !y || !x)
                    continue;
                const double pieces = static_cast<double>(z->count) * y->count * x->count;
                const bool narrow = x->count > 1 && x->hop < (real ? 8 : 4);
                const double cost = std::ceil(pieces / (real ? 2 : 1)) * (1 << bits) *
                                    (narrow ? narrow_tile_cost : tile_cost);
                if (cost < least) {
                    least = cost;
                    best = tiling{*z, *y, *x};
                }
            }
    return best;
}

} // namespace gr::cudsp::convolve
