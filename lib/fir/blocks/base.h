// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/arguments.h"
#include "fir/spec.h"
#include "stream/ports.h"
#include "stream/setting.h"

namespace gr::cudsp::fir {

/// A block's name, and the checked spec that it starts with.
template <class Interface>
struct draft {
    using In = Interface::input_type;
    using Out = Interface::output_type;
    using Tap = Interface::tap_type;

    explicit draft(const std::string& block_name) : name(block_name), check(block_name)
    {
        filter.in = sample_of<In>;
        filter.out = sample_of<Out>;
        filter.complex_taps = sample_of<Tap> == sample::complex;
        filter.call_size = stream::tuning::items_per_batch(working_size(filter.in));
    }

    /// For a block whose name ends in the letters of its three types.
    static draft typed(const std::string& stem)
    {
        return draft(stream::typed_name<In, Out, Tap>(stem));
    }

    void set_rates(int interpolation, int decimation)
    {
        filter.interpolation =
            check.in_range("interpolation", interpolation, 1, max_rate);
        filter.decimation = check.in_range("decimation", decimation, 1, max_rate);
    }

    void set_taps(const std::vector<Tap>& taps)
    {
        check.coefficients("taps", taps, 1, max_taps);
        filter.set_taps(taps);
    }

    std::string name;
    arguments check;
    spec filter;
};

/// Completes a public class with a spec, which setters change from any thread.
template <class Interface>
class with_spec : public Interface
{
public:
    with_spec(draft<Interface> start, const placement& where)
        : Interface(start.name,
                    stream::ports<typename Interface::input_type>(start.filter.inputs),
                    stream::ports<typename Interface::output_type>(start.filter.outputs),
                    start.filter.rate(),
                    where),
          d_now(std::move(start))
    {
        inspect([this](const spec& first) { this->runner().set_spec(first); });
    }

protected:
    /// Has `edit(draft, change)` alter a copy, which is kept only if its engine can be
    /// made.
    template <class Edit>
    void update(Edit edit)
    {
        d_now.transact([&](draft<Interface>& next) {
            next.filter.replaces = true;
            next.filter.crossfade = 0;
            stream::change also;
            edit(next, also);
            this->runner().set_spec(next.filter, also);
        });
    }

    template <class Look>
    auto inspect(Look look) const
    {
        return d_now.inspect(
            [&](const draft<Interface>& now) { return look(now.filter); });
    }

private:
    stream::guarded_value<draft<Interface>> d_now;
};

/// Completes a fir_block.
template <class Interface>
class with_taps : public with_spec<Interface>
{
public:
    using Tap = Interface::tap_type;
    using with_spec<Interface>::with_spec;

    void set_taps(const std::vector<Tap>& taps) override
    {
        this->update([&](auto& next, auto& /*also*/) { next.set_taps(taps); });
    }

    std::vector<Tap> taps() const override
    {
        return this->inspect([](const spec& now) {
            return now.taps_of<Tap>(now.paths.front(), 0,
                                    now.branch_length() * now.interpolation);
        });
    }

    unsigned interpolation() const override
    {
        return this->inspect([](const spec& now) { return now.interpolation; });
    }

    unsigned decimation() const override
    {
        return this->inspect([](const spec& now) { return now.decimation; });
    }
};

/// A plain filter. Stock's direct filters keep their history in the buffer, which
/// unlock() clears: they prime on resuming.
template <class Interface>
std::shared_ptr<Interface>
make_filter(const std::string& stem,
            int interpolation,
            int decimation,
            const std::vector<typename Interface::tap_type>& taps,
            priming primes,
            const placement& where)
{
    auto start = draft<Interface>::typed(stem);
    start.set_rates(interpolation, decimation);
    start.set_taps(taps);
    start.filter.primes = primes;
    return gnuradio::make_block_sptr<with_taps<Interface>>(std::move(start), where);
}

} // namespace gr::cudsp::fir
