// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/poles.h"
#include "iir/spec.h"

namespace gr::cudsp::iir {

/// The scan's geometry. A lane holds a run of samples, a warp a tile of 32 runs, and a
/// warp works through a span of 2^n tiles.
constexpr int run_bits = 4;
constexpr int lane_bits = 5;
constexpr int tile_bits = run_bits + lane_bits;
constexpr int longest_call_bits = 26;
constexpr int max_sections = 16;

/// A power of a section's matrix: [[diagonal, upper], [lower, diagonal]].
struct section_power {
    double diagonal;
    double upper;
    double lower;
};

struct section {
    pole_pair poles;
    section_power over_lanes[lane_bits]; ///< Carries the state over 2^n runs.
};

/// The feedback of a filter as a cascade that can be scanned.
struct scan_plan {
    std::vector<section> sections;
    /// Matrices, row by row, that carry the states of all sections over 2^n tiles.
    std::vector<double> over_tiles;
};

/// Nothing if the order is too high, or a pole so far out that the powers overflow.
std::optional<scan_plan> plan_scan(const spec& filter);

} // namespace gr::cudsp::iir
