// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/spec.h"

#include <optional>
#include <variant>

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

/// A whole output in one transform, an axis at a time. A real one is cut in two along
/// its last axis, for the real and the imaginary part.
struct passes {
    extent padded;
    int hop; ///< As in axis_cut, for the last axis.
    int origin;
    int skip;
    int rows; ///< More than 1 if the only axis is so long that it is taken as a matrix.
};

/// Where it is neither, the library runs the job.
using plan = std::variant<std::monostate, tiling, passes>;

/// The quickest way for floats on the GPU. Real pieces of one output share a transform in
/// twos. `longest_row` is the longest transform that fits shared memory.
plan make_plan(const layout& shape, bool real, int longest_row);

} // namespace gr::cudsp::convolve
