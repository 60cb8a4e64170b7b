// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <vector>

namespace gr::cudsp::iir {

/// Two poles, at centre ± sqrt(spread): complex if the spread is negative.
///
/// Their section has the states (u, q), with u' = centre u + spread q + x,
/// q' = u + centre q and the output u' + centre q'. That is a scaled rotation for complex
/// poles and a Jordan block for a double one, so its powers stay accurate where those of
/// a direct form do not.
struct pole_pair {
    double centre;
    double spread;

    double radius() const;
};

/// Factors the recursion with these feedback taps, in 50 digits; nothing if that fails.
/// The pairs are in an order that keeps the signals between them moderate.
std::optional<std::vector<pole_pair>> find_poles(const std::vector<double>& feedback);

} // namespace gr::cudsp::iir
