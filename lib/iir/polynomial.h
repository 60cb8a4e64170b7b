// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/biquad.h"

#include <optional>

/// Polynomials in 1/z, worked on in 50 digits: their roots are far too sensitive for
/// double precision.
namespace gr::cudsp::iir {

using taps = std::vector<std::complex<double>>;

bool all_real(const taps& values);

/// Factors whose product is the polynomial: real ones of up to second order, or else
/// complex ones of first order. Nothing if they cannot be found accurately.
/// The last tap must not be zero.
std::optional<std::vector<factor>> factorise(const taps& polynomial, bool real);

/// Whether a root lies outside the unit circle. Nothing if telling would take long.
std::optional<bool> has_root_outside(const taps& polynomial);

} // namespace gr::cudsp::iir
