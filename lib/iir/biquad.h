// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <array>
#include <complex>
#include <vector>

namespace gr::cudsp::iir {

using precise = std::complex<long double>;

/// Coefficients of 1, 1/z and 1/z². A factor of a complex polynomial lacks the last.
using factor = std::array<precise, 3>;

/// a[0] is 1.
struct biquad {
    factor b{1};
    factor a{1};

    /// The pole farther from the origin.
    precise pole() const;
};

/// Gives each denominator the numerator that comes nearest to cancelling it.
std::vector<biquad> pair_up(std::vector<factor> numerators,
                            const std::vector<factor>& denominators);

/// Reorders the sections so that no rounding error between them is amplified much. The
/// usual order, by rising Q, can lose every digit in a long cascade.
void balance(std::vector<biquad>& sections);

} // namespace gr::cudsp::iir
