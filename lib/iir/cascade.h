// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "iir/biquad.h"
#include "iir/section.h"

#include <optional>

namespace gr::cudsp::iir {

constexpr size_t max_sections = 64;

/// The input times the gain, through each section in turn.
template <class Section>
struct cascade {
    double gain = 1;
    std::vector<Section> sections;

    static cascade of(std::vector<biquad> stages);
};

/// What silence does to the states of a cascade, taken as one vector: u, q, u, q, ...
class decay
{
public:
    static constexpr int levels = 28;

    template <class Section>
    explicit decay(const cascade<Section>& filter);

    /// The matrices over 1, 2, 4, ... samples, each column by column.
    const std::vector<double>& powers() const { return d_powers; }

    /// The samples until an impulse has left no more than this share of its peak in each
    /// state. Nothing if that takes 2^(levels - 1) or more.
    std::optional<size_t> samples_to(double share) const;

private:
    std::vector<double> after(int level, const std::vector<double>& states) const;

    std::vector<double> d_after_impulse;
    std::vector<double> d_powers;
};

} // namespace gr::cudsp::iir
