// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/arithmetic.h"
#include "fir/ladder.h"

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

/// Planes of samples between two steps of the engine; empty if not `needed`.
class staging
{
public:
    staging(bool needed, const memory& where, size_t channels, size_t pitch)
        : d_pitch(pitch), d_bytes(needed ? where.allocate(channels * pitch) : nullptr)
    {}

    explicit operator bool() const { return d_bytes != nullptr; }
    planes<void> all() const { return {d_bytes.get(), d_pitch}; }

private:
    size_t d_pitch;
    std::shared_ptr<std::byte> d_bytes;
};

/// The convolution, with what comes before and after it: ports, shorts, a cross-fade,
/// and the translation's oscillator.
class fir_engine : public engine
{
public:
    fir_engine(const spec& filter,
               const spec& plain,
               const plan& layout,
               const backend& means)
        : d_in(filter.in), d_out(filter.out), d_primes(filter.primes),
          d_branch_length(filter.branch_length()), d_apply(means.apply),
          d_grain(means.grain), d_filter(std::make_shared<ladder>(plain, layout, means)),
          d_staged(staged_size(plain, means.grain, d_filter->reach())),
          d_collected(filter.inputs > 1,
                      means.where,
                      filter.inputs,
                      d_staged.in * working_size(d_in)),
          d_filtered(d_out == sample::int16 || filter.outputs > 1,
                     means.where,
                     filter.outputs,
                     d_staged.out * working_size(d_out)),
          d_faded(filter.replaces &&
                      (filter.crossfade > 0 || d_branch_length > plain.least_history),
                  means.where,
                  filter.outputs,
                  d_staged.out * working_size(d_out)),
          d_fade_length(filter.crossfade), d_shift(filter.shift)
    {
        if (d_shift) {
            d_phase_step = -phase_of(d_shift->turns_per_sample) * filter.decimation;
            d_phase = centring(d_shift->turns_per_sample);
        }
    }

    void run(const batch& work, native_queue queue) override
    {
        planes<const void> in{work.inputs[0]};
        if (d_collected) {
            collect step{{}, d_collected.all()};
            std::ranges::copy(work.inputs, step.ports);
            d_apply(step, work.inputs.size(), work.consumed << width_bits(d_in), queue);
            in = {step.to.first, step.to.pitch};
        }
        const auto out = d_filtered ? d_filtered.all() : planes<void>{work.outputs[0]};
        const auto turns =
            d_shift ? std::optional(oscillator{d_phase, d_phase_step}) : std::nullopt;
        d_phase += work.produced * d_phase_step;
        d_filter->run(work, in, out, turns, queue);

        if (d_fade_left > 0) {
            const size_t count = std::min(work.produced, d_fade_left);
            const auto done = static_cast<int64_t>(d_fade_length - d_fade_left);
            d_old_filter->run(work, in, d_faded.all(), turns, queue);
            d_apply(blend{out, d_faded.all(), 1U << width_bits(d_out), done,
                          1 / std::max(static_cast<float>(d_fade_length), 1.0F)},
                    work.outputs.size(), count << width_bits(d_out), queue);
            d_fade_left -= count;
        }
        if (d_filtered) {
            distribute step{{}, d_out == sample::int16, out};
            std::ranges::copy(work.outputs, step.ports);
            d_apply(step, work.outputs.size(), work.produced << width_bits(d_out), queue);
        }
    }

    void restart(start_kind kind) override
    {
        d_filter->restart(kind);
        d_fade_left = 0;
    }

    size_t lead_in(start_kind kind) const override
    {
        const bool primes =
            d_primes == priming::always ||
            (d_primes == priming::on_resume && kind == start_kind::resumed);
        return primes ? d_branch_length - 1 : 0;
    }

    void inherit(const engine& previous, native_queue queue) override
    {
        const auto& old = static_cast<const fir_engine&>(previous);
        // The old filter goes on until the new one has all the history that it needs.
        d_fade_left = d_filter->inherit(*old.d_filter, queue) + d_fade_length;
        if (d_fade_left > 0)
            d_old_filter = old.d_filter;
        if (d_shift)
            d_phase = old.d_phase +
                      centring(d_shift->turns_per_sample - old.d_shift->turns_per_sample);
    }

    bool replaceable() const override { return d_fade_left == 0; }
    size_t grain() const override { return d_grain; }

    counts largest_batch() const override
    {
        counts most{UINT64_MAX, d_filter->reach()};
        if (d_collected || d_filtered || d_faded)
            most = d_staged;
        if (d_old_filter)
            most.out = std::min(most.out, d_old_filter->reach());
        return most;
    }

private:
    static int width_bits(sample kind) { return kind == sample::complex ? 1 : 0; }

    /// A call's worth of samples.
    static counts staged_size(const spec& plain, size_t grain, uint64_t reach)
    {
        const size_t items = plain.call_size;
        const size_t one_grain =
            ceil_div(grain * plain.decimation, plain.interpolation) + 1;
        return {std::max(items, one_grain), std::min(std::max(items, grain), reach)};
    }

    /// What a change of frequency does to the phase at the middle tap.
    uint64_t centring(long double change) const
    {
        return d_shift->about_centre ? phase_of(-change * (d_branch_length - 1) / 2) : 0;
    }

    sample d_in;
    sample d_out;
    priming d_primes;
    size_t d_branch_length;
    decltype(backend::apply) d_apply;
    size_t d_grain;
    std::shared_ptr<ladder> d_filter;

    counts d_staged;
    staging d_collected;
    staging d_filtered;
    staging d_faded;

    std::shared_ptr<ladder> d_old_filter;
    size_t d_fade_length;
    size_t d_fade_left = 0;

    std::optional<translation> d_shift;
    uint64_t d_phase = 0;
    uint64_t d_phase_step = 0;
};

} // namespace

std::unique_ptr<engine> make_engine(const spec& filter,
                                    const spec& plain,
                                    const plan& layout,
                                    const backend& means)
{
    return described(layout.in_words(),
                     std::make_unique<fir_engine>(filter, plain, layout, means));
}

} // namespace gr::cudsp::fir
