// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/spec.h"

#include <optional>

namespace gr::cudsp::convolve {

/// The array that a library transforms: lengths that it is quick at, the last one even.
extent padded_shape(const layout& shape);

/// Integers are convolved as digits, small enough for doubles to give exact sums.
struct digits {
    int count = 1;
    int bits = 0;

    /// Of a product.
    int sums() const { return 2 * count - 1; }
};

digits digits_for(const layout& shape, int integer_bits);

/// How overlap-save cuts one axis of an output into pieces.
struct axis_cut {
    int bits;   ///< Of the transform's length.
    int count;  ///< Of pieces.
    int hop;    ///< Outputs in each.
    int origin; ///< The first piece's first input.
    int skip;   ///< Where the outputs begin in a transform.
};

using tiling = std::array<axis_cut, axes>;

constexpr int least_piece_bits = 6;
constexpr int most_piece_bits = 12;

/// The cheapest cut into pieces that fit a tile; nothing if the library would be quicker.
/// Real pieces of one output share a transform in twos.
std::optional<tiling> plan_tiles(const layout& shape, bool real);

} // namespace gr::cudsp::convolve
