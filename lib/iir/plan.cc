// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/plan.h"

#include <algorithm>

namespace gr::cudsp::iir {
namespace {

/// Poles this near to the unit circle count as on it.
constexpr long double rim = 1e-9;

/// With more taps, a quotient could cost more than stepping does.
constexpr size_t longest_divided = 1024;

taps trimmed(taps values)
{
    while (!values.empty() && values.back() == 0.0)
        values.pop_back();
    return values;
}

/// Whether the numerator all but cancels a pole whose response lasts.
bool hides_lasting_pole(const taps& b, const biquad& section)
{
    const precise outer = section.pole();
    for (const precise pole : {outer, -section.a[1] - outer}) {
        if (abs(pole) < 1 - rim)
            continue;
        precise value = 0;
        long double terms = 0;
        for (auto tap = b.rbegin(); tap != b.rend(); ++tap) {
            value = value / pole + precise(*tap);
            terms = terms / abs(pole) + abs(*tap);
        }
        if (abs(value) < 1e-6 * terms)
            return true;
    }
    return false;
}

bool radii_below(const std::vector<biquad>& sections, long double limit)
{
    return std::ranges::all_of(
        sections, [&](const auto& section) { return abs(section.pole()) < limit; });
}

} // namespace

direct_spec divided_out(const direct_spec& filter)
{
    const taps b = trimmed(filter.b);
    const taps a = trimmed(filter.a);
    // One section follows a long numerator for less than the quotient's many taps cost.
    if (a.size() <= 3 || a.size() > b.size() || b.size() > longest_divided)
        return filter;
    std::vector<precise> rest(b.begin(), b.end());
    taps quotient(b.size() - a.size() + 1);
    for (size_t i = 0; i < quotient.size(); ++i) {
        quotient[i] = std::complex<double>(rest[i]);
        for (size_t k = 0; k < a.size(); ++k)
            rest[i + k] -= precise(quotient[i]) * precise(a[k]);
    }
    if (std::ranges::any_of(rest, [](precise left) { return left != 0.L; }))
        return filter;
    return {filter.complex_signal, quotient, {1}};
}

plan make_plan(const direct_spec& filter)
{
    const taps b = trimmed(filter.b);
    const taps a = trimmed(filter.a);
    const bool real = all_real(a) && all_real(b);
    plan chosen{!real, true, {}};
    if (a.size() <= 1) // Sections would keep a NaN for ever.
        return chosen;
    const auto poles = a.size() <= max_order + 1 ? factorise(a, real) : std::nullopt;
    if (!poles)
        return chosen;

    // As in a CIC filter. The states of a cascade would grow without bound, and with them
    // the errors, where the direct form's do not.
    auto sections = pair_up({}, *poles);
    const bool hidden = std::ranges::any_of(
        sections, [&](const auto& each) { return hides_lasting_pole(b, each); });
    if (hidden && (sections.size() > 1 || !radii_below(sections, 1 + rim)))
        return chosen;

    // A long numerator costs less as it is, but only a real cascade can follow it.
    if (!hidden && !b.empty() && b.size() <= (real ? a.size() + 4 : max_order + 1))
        if (const auto zeros = factorise(b, real)) {
            sections = pair_up(*zeros, *poles);
            chosen.forward_first = false;
        }
    if (real || !chosen.forward_first) {
        balance(sections);
        chosen.sections = std::move(sections);
    }
    return chosen;
}

bank_spec bank_of(size_t channels, std::vector<biquad> sections)
{
    // Otherwise the order may be what keeps a signal bounded.
    if (radii_below(sections, 1))
        balance(sections);
    return {channels, cascade<real_section>::of(std::move(sections))};
}

bank_spec single_pole(size_t channels, double alpha)
{
    return {channels, {alpha, {{1 - alpha, 0, 1, 1 - alpha, 0}}}, true};
}

} // namespace gr::cudsp::iir
