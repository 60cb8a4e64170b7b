// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/backend.h"
#include "iir/echoes.h"
#include "iir/fade.h"

#include <algorithm>
#include <array>
#include <cfloat>

namespace gr::cudsp::iir {
namespace {

double widened(float sample) { return sample; }
complex_of<double> widened(complex_of<float> sample) { return {sample.x, sample.y}; }
float narrowed(double value) { return static_cast<float>(value); }
complex_of<float> narrowed(complex_of<double> value)
{
    return {narrowed(value.x), narrowed(value.y)};
}

/// In double precision, and in stock's order of sums.
template <class Sample, class Tap>
class direct_engine : public engine
{
public:
    explicit direct_engine(const direct_spec& filter)
        : d_forward(echoes_of<Tap>(filter.b, 0, 1)),
          d_feedback(echoes_of<Tap>(filter.a, 1, -1)),
          d_depth(std::max({filter.b.size(), filter.a.size(), size_t{256}})),
          d_inputs(2 * d_depth), d_outputs(2 * d_depth), d_now(d_depth)
    {}

    void run(const batch& work, native_queue /*queue*/) override
    {
        const auto* in = static_cast<const Sample*>(work.inputs[0]);
        auto* out = static_cast<Sample*>(work.outputs[0]);
        for (size_t i = 0; i < work.produced; ++i, ++d_now) {
            if (d_now == 2 * d_depth) {
                d_now = d_depth;
                for (Value* past : {d_inputs.data(), d_outputs.data()})
                    std::copy_n(past + d_depth, d_depth, past);
            }
            d_inputs[d_now] = widened(in[i]);
            Value sum{};
            for (const auto& [lag, gain] : d_forward)
                sum = sum + d_inputs[d_now - lag] * gain;
            for (const auto& [lag, gain] : d_feedback)
                sum = sum + d_outputs[d_now - lag] * gain;
            d_outputs[d_now] = sum;
            out[i] = narrowed(sum);
        }
    }

private:
    using Value = decltype(widened(Sample{}));

    std::vector<echo<Tap>> d_forward;
    std::vector<echo<Tap>> d_feedback;
    size_t d_depth;
    std::vector<Value> d_inputs;
    std::vector<Value> d_outputs;
    size_t d_now;
};

/// Calls `filter(sample, states, channel)` on each input, for the output. So many
/// `Held` channels of a single section keep their states in registers.
template <size_t Held, class State, class Filter>
void filter_channels(const batch& work,
                     State* states,
                     size_t channels,
                     const Filter filter)
{
    const auto* in = static_cast<const float*>(work.inputs[0]);
    auto* out = static_cast<float*>(work.outputs[0]);
    std::array<State, Held> held;
    std::copy_n(states, Held, held.data());
    const size_t width = Held > 0 ? Held : channels;
    for (size_t item = 0; item < work.produced; ++item, in += width, out += width)
        for (size_t channel = 0; channel < width; ++channel)
            out[channel] = static_cast<float>(
                filter(in[channel], Held > 0 ? held.data() : states, channel));
    std::ranges::copy(held, states);
}

/// What the two kinds of bank share.
template <class State>
class bank_engine : public engine
{
public:
    explicit bank_engine(const bank_spec& bank)
        : d_bank(bank), d_states(bank.channels * bank.filter.sections.size())
    {}

    void inherit(const engine& previous, native_queue /*queue*/) final
    {
        d_states = static_cast<const bank_engine&>(previous).d_states;
    }

protected:
    template <class Filter>
    void apply(const batch& work, Filter filter)
    {
        State* const states = d_states.data();
        const size_t channels = d_bank.channels;
        const size_t held = d_states.size() == channels ? channels : 0;
        cpu::vectorised([=, &work] {
            if (held == 1)
                filter_channels<1>(work, states, channels, filter);
            else if (held == 2)
                filter_channels<2>(work, states, channels, filter);
            else
                filter_channels<0>(work, states, channels, filter);
        });

        // After silence, subnormal states could linger and slow every product.
        auto* const values = reinterpret_cast<double*>(states);
        std::replace_if(
            values, values + d_states.size() * sizeof(State) / sizeof(double),
            [](double value) { return std::abs(value) < DBL_MIN; }, 0);
    }

    bank_spec d_bank;

private:
    std::vector<State> d_states;
};

class sections_engine : public bank_engine<state>
{
public:
    using bank_engine::bank_engine;

    void run(const batch& work, native_queue /*queue*/) override
    {
        const auto& filter = d_bank.filter;
        if (filter.sections.size() == 1)
            return apply(work, [gain = filter.gain, only = filter.sections[0]](
                                   double sample, state* states, size_t channel) {
                only.step(states[channel], sample *= gain);
                return sample;
            });
        apply(work, [&filter](double sample, state* states, size_t channel) {
            sample *= filter.gain;
            states += channel * filter.sections.size();
            for (const auto& section : filter.sections)
                section.step(*states++, sample);
            return sample;
        });
    }
};

class single_pole_engine : public bank_engine<double>
{
public:
    using bank_engine::bank_engine;

    void run(const batch& work, native_queue /*queue*/) override
    {
        apply(work, [gain = d_bank.filter.gain, pole = d_bank.filter.sections[0].centre](
                        double sample, double* last, size_t channel) {
            return last[channel] = gain * sample + pole * last[channel];
        });
    }
};

} // namespace

std::unique_ptr<engine> make_cpu_engine(const direct_spec& filter)
{
    constexpr const char* form = "direct form";
    if (!filter.complex_signal)
        return described(form, std::make_unique<direct_engine<float, double>>(filter));
    if (all_real(filter.a) && all_real(filter.b))
        return described(
            form, std::make_unique<direct_engine<complex_of<float>, double>>(filter));
    return described(
        form,
        std::make_unique<direct_engine<complex_of<float>, complex_of<double>>>(filter));
}

std::unique_ptr<engine> make_cpu_engine(const bank_spec& bank)
{
    if (bank.is_single_pole)
        return described("a single pole", std::make_unique<single_pole_engine>(bank));
    return described("sections", with_fade(std::make_unique<sections_engine>(bank), bank,
                                           decay(bank.filter), host_memory(),
                                           cpu::backend::for_each<blend>));
}

} // namespace gr::cudsp::iir
