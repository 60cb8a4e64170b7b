// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/resampler.h>

#include "fir/blocks/base.h"

#include <format>
#include <iostream>
#include <numbers>

namespace gr::cudsp {
namespace {

constexpr int max_filters = 1 << 14;
constexpr size_t max_taps_per_filter = 1 << 16;

template <class Sample, class Tap>
class arb_impl final : public fir::with_spec<pfb_arb_resampler<Sample, Tap>>
{
public:
    using draft = fir::draft<pfb_arb_resampler<Sample, Tap>>;

    /// Stock rounds the step to a float. Keeping that keeps its sampling instants.
    static void put_rate(draft& into, float rate)
    {
        if (!(rate * fir::most_fractional_rate >= 1 && rate <= fir::most_fractional_rate))
            into.check.refuse("rate",
                              std::format("must be from 2^-16 to 2^16, not {}", rate));
        const float step = static_cast<float>(into.filter.interpolation) / rate;
        into.filter.decimation = static_cast<size_t>(step);
        into.filter.fraction = static_cast<uint32_t>(
            std::ldexp(step - std::floor(step), fir::fraction_bits));
    }

    static void put_taps(draft& into, const std::vector<Tap>& taps)
    {
        into.check.coefficients("taps", taps, 1,
                                max_taps_per_filter * into.filter.interpolation);
        into.set_taps(taps);
    }

    arb_impl(const draft& start, float rate, const placement& where)
        : fir::with_spec<pfb_arb_resampler<Sample, Tap>>(start, where),
          d_filters(start.filter.interpolation),
          d_delay(static_cast<int>(
              std::lround(static_cast<float>(rate * (taps_per_filter() - 1.0) / 2))))
    {
        this->set_relative_rate(rate);
        const uint64_t first = start.filter.first_branch;
        const float fractions = static_cast<float>(d_delay) * fractional_rate();
        const uint64_t whole = first + uint64_t{decimation_rate()} * d_delay +
                               static_cast<uint64_t>(fractions);
        d_filters_short = static_cast<float>(whole % d_filters) +
                          (fractions - std::floor(fractions)) - static_cast<float>(first);
    }

    void set_taps(const std::vector<Tap>& taps) override
    {
        this->update([&](auto& next, auto& /*also*/) { put_taps(next, taps); });
    }

    std::vector<std::vector<Tap>> taps() const override
    {
        return this->inspect([](const fir::spec& now) {
            std::vector<std::vector<Tap>> rows(now.interpolation);
            for (size_t i = 0; i < rows.size(); ++i)
                rows[i] = now.taps_of<Tap>(now.paths.front(), i, now.branch_length(),
                                           rows.size());
            return rows;
        });
    }

    void print_taps() const override
    {
        int index = 0;
        for (const auto& row : taps()) {
            std::cout << "filter[" << index++ << "]: [";
            for (const Tap tap : row)
                std::cout << ' ' << tap;
            std::cout << "]\n" << std::flush;
        }
    }

    unsigned taps_per_filter() const override
    {
        return this->inspect([](const fir::spec& now) { return now.branch_length(); });
    }

    void set_rate(float rate) override
    {
        this->update([&](auto& next, auto& also) {
            put_rate(next, rate);
            also.decimation = next.filter.rate().decimation;
            also.relative_rate = rate;
        });
    }

    void set_phase(float ph) override
    {
        this->update([&](auto& next, auto& also) {
            if (!(ph >= 0 && ph < 2 * std::numbers::pi))
                next.check.refuse("ph", std::format("must be in [0, 2 pi), not {}", ph));
            const auto filter =
                std::min(static_cast<size_t>(ph / filter_angle()), d_filters - 1);
            also.phase = filter << fir::fraction_bits;
        });
    }

    float phase() const override
    {
        return static_cast<float>(this->runner().phase() >> fir::fraction_bits) *
               filter_angle();
    }

    unsigned interpolation_rate() const override { return d_filters; }

    unsigned decimation_rate() const override
    {
        return this->inspect([](const fir::spec& now) { return now.decimation; });
    }

    float fractional_rate() const override
    {
        return this->inspect([](const fir::spec& now) {
            return std::ldexp(static_cast<float>(*now.fraction), -fir::fraction_bits);
        });
    }

    int group_delay() const override { return d_delay; }

    float phase_offset(float freq, float fs) const override
    {
        return freq / fs * filter_angle() * d_filters_short;
    }

private:
    float filter_angle() const
    {
        return static_cast<float>(2 * std::numbers::pi / static_cast<double>(d_filters));
    }

    const size_t d_filters;
    const int d_delay;
    float
        d_filters_short; ///< How far the filter after the group delay is from the first.
};

} // namespace

template <class Sample, class Tap>
auto pfb_arb_resampler<Sample, Tap>::make(float rate,
                                          const std::vector<Tap>& taps,
                                          int filter_size,
                                          const placement& where) -> sptr
{
    using impl = arb_impl<Sample, Tap>;
    auto start = impl::draft::typed("pfb_arb_resampler");
    start.filter.interpolation =
        start.check.in_range("filter_size", filter_size, 1, max_filters);
    impl::put_rate(start, rate);
    impl::put_taps(start, taps);
    start.filter.primes = fir::priming::on_resume;
    start.filter.first_branch = taps.size() / 2 % filter_size; // The middle tap's filter.
    return gnuradio::make_block_sptr<impl>(std::move(start), rate, where);
}

template class pfb_arb_resampler<gr_complex, gr_complex>;
template class pfb_arb_resampler<gr_complex, float>;
template class pfb_arb_resampler<float, float>;

} // namespace gr::cudsp
