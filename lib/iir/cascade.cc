// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/cascade.h"

#include <algorithm>

namespace gr::cudsp::iir {
namespace {

void assign(real_section& section, const biquad& stage)
{
    const auto [b0, b1, b2] =
        std::array{stage.b[0].real(), stage.b[1].real(), stage.b[2].real()};
    const long double centre = -stage.a[1].real() / 2;
    const long double from_u = b1 + 2 * centre * b0;
    section = {static_cast<double>(centre),
               static_cast<double>(centre * centre - stage.a[2].real()),
               static_cast<double>(b0), static_cast<double>(from_u),
               static_cast<double>(b2 - b0 * stage.a[2].real() + from_u * centre)};
    // Poles that the output never sees must not overflow.
    if (section.from_u == 0 && section.from_q == 0)
        section.centre = section.spread = 0;
}

void assign(complex_section& section, const biquad& stage)
{
    const auto number = [](precise z) {
        return complex_section::number{static_cast<double>(z.real()),
                                       static_cast<double>(z.imag())};
    };
    section = {number(-stage.a[1]), number(stage.b[0]),
               number(stage.b[1] - stage.b[0] * stage.a[1])};
}

/// Makes a numerator's leading coefficient 1, and returns what it was.
precise normalise(factor& b)
{
    const auto leading = std::ranges::find_if(b, [](precise x) { return x != 0.0L; });
    if (leading == b.end())
        return 0;
    const precise scale = *leading;
    for (auto& coefficient : b)
        coefficient /= scale;
    *leading = 1;
    return scale;
}

/// The states after one sample.
template <class Section>
std::vector<double>
stepped(const std::vector<Section>& sections, std::vector<double> states, double input)
{
    typename Section::number sample{input};
    for (size_t s = 0; s < sections.size(); ++s) {
        state now{states[2 * s], states[2 * s + 1]};
        sections[s].step(now, sample);
        states[2 * s] = now.u;
        states[2 * s + 1] = now.q;
    }
    return states;
}

/// Both matrices are column by column. No cell becomes infinite, so that an unstable
/// filter at rest stays at rest.
std::vector<long double> squared(const std::vector<long double>& matrix, size_t size)
{
    std::vector<long double> square(matrix.size());
    for (size_t column = 0; column < size; ++column)
        for (size_t row = column & ~1; row < size; ++row) {
            long double sum = 0;
            for (size_t k = column & ~1; k <= (row | 1); ++k)
                sum += matrix[k * size + row] * matrix[column * size + k];
            if (std::abs(sum) > 1e-300L)
                square[column * size + row] = std::clamp(sum, -1e300L, 1e300L);
        }
    return square;
}

} // namespace

template <class Section>
cascade<Section> cascade<Section>::of(std::vector<biquad> stages)
{
    precise gain = 1;
    for (auto& stage : stages)
        gain *= normalise(stage.b);
    const auto scale = [](biquad& stage, precise by) {
        for (auto& coefficient : stage.b)
            coefficient *= by;
    };
    if (gain.imag() != 0)
        scale(stages.front(), gain / abs(gain));
    long double magnitude = gain.imag() != 0 ? abs(gain) : gain.real();

    // A gain near the ends of double's range is shared out instead.
    if (magnitude != 0 && std::abs(std::log10(std::abs(magnitude))) > 100) {
        for (auto& stage : stages)
            scale(stage, std::pow(std::abs(magnitude), 1.0L / stages.size()));
        magnitude = std::copysign(1.0L, magnitude);
    }
    cascade filter{static_cast<double>(magnitude), {}};
    for (const auto& stage : stages)
        assign(filter.sections.emplace_back(), stage);
    return filter;
}

template <class Section>
decay::decay(const cascade<Section>& filter)
{
    const size_t size = 2 * filter.sections.size();
    d_after_impulse = stepped(filter.sections, std::vector<double>(size), 1);
    std::vector<long double> power;
    for (size_t column = 0; column < size; ++column) {
        std::vector<double> unit(size);
        unit[column] = 1;
        for (const double cell : stepped(filter.sections, unit, 0))
            power.push_back(cell);
    }
    for (int level = 0; level < levels; ++level, power = squared(power, size))
        d_powers.insert(d_powers.end(), power.begin(), power.end());
}

std::vector<double> decay::after(int level, const std::vector<double>& states) const
{
    std::vector<double> later(states.size());
    const double* cell = &d_powers[level * states.size() * states.size()];
    for (const double value : states)
        for (double& sum : later)
            sum += *cell++ * value;
    return later;
}

std::optional<size_t> decay::samples_to(double share) const
{
    std::vector<double> peaks(d_after_impulse.size());
    const auto gone = [&](const std::vector<double>& states) {
        bool all = true;
        for (size_t i = 0; i < states.size(); ++i) {
            peaks[i] = std::max(peaks[i], std::abs(states[i]));
            all = all && std::isfinite(states[i]) &&
                  std::abs(states[i]) <= share * peaks[i];
        }
        return all;
    };
    // Strides double while something is left, and then halve.
    auto states = d_after_impulse;
    gone(states);
    size_t samples = 1;
    int level = 0;
    const auto advance = [&] {
        auto later = after(level, states);
        if (gone(later))
            return false;
        states = std::move(later);
        samples += size_t{1} << level;
        return true;
    };
    while (advance())
        if (++level == levels - 1)
            return std::nullopt;
    while (level-- > 0)
        advance();
    return samples;
}

template struct cascade<real_section>;
template struct cascade<complex_section>;
template decay::decay(const cascade<real_section>&);
template decay::decay(const cascade<complex_section>&);

} // namespace gr::cudsp::iir
