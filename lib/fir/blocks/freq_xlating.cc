// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/freq_xlating.h>

#include "fir/blocks/base.h"
#include "stream/report.h"

namespace gr::cudsp {
namespace {

/// The `direct` form is stock's freq_xlating_fir_filter, and the other its FFT filter.
template <class Interface>
class xlating_impl final : public fir::with_taps<Interface>
{
public:
    using Tap = Interface::tap_type;

    static std::shared_ptr<Interface> make(fir::draft<Interface> start,
                                           int decimation,
                                           const std::vector<Tap>& taps,
                                           double centre,
                                           double rate,
                                           bool direct,
                                           const placement& where)
    {
        start.set_rates(1, decimation);
        start.set_taps(taps);
        start.check.finite("center_freq", centre);
        if (!std::isfinite(rate) || rate == 0 || !std::isfinite(centre / rate))
            start.check.refuse(direct ? "sampling_freq" : "samp_rate",
                               "must be finite and not zero");
        start.filter.shift = {static_cast<long double>(centre) / rate, direct};
        start.filter.primes = direct ? fir::priming::on_resume : fir::priming::never;
        return gnuradio::make_block_sptr<xlating_impl>(std::move(start), rate, direct,
                                                       where);
    }

    xlating_impl(fir::draft<Interface> start,
                 double rate,
                 bool direct,
                 const placement& where)
        : fir::with_taps<Interface>(std::move(start), where), d_rate(rate),
          d_direct(direct)
    {
        if (direct) {
            this->message_port_register_in(d_key);
            this->set_msg_handler(d_key, [this](const pmt::pmt_t& message) {
                or_warn([&] { request(message); });
            });
        }
    }

    void set_taps(const std::vector<Tap>& taps) override
    {
        this->update([&](auto& next, auto& also) {
            next.set_taps(taps);
            also.tag = tag_for(centre_of(next.filter));
        });
    }

    void set_center_freq(double centre) override
    {
        double known = d_requested;
        this->update([&](auto& next, auto& also) {
            next.check.finite("center_freq", centre / d_rate);
            next.filter.shift->turns_per_sample =
                static_cast<long double>(centre) / d_rate;
            also.tag = tag_for(centre);
            d_requested.compare_exchange_strong(known, none);
        });
    }

    double center_freq() const override
    {
        if (const double requested = d_requested; !std::isnan(requested))
            return requested;
        return this->inspect([this](const fir::spec& now) { return centre_of(now); });
    }

private:
    double centre_of(const fir::spec& filter) const
    {
        return static_cast<double>(filter.shift->turns_per_sample * d_rate);
    }

    std::optional<tag_t> tag_for(double centre) const
    {
        if (!d_direct)
            return std::nullopt;
        tag_t tag;
        tag.key = d_key;
        tag.value = pmt::from_double(centre);
        tag.srcid = this->alias_pmt();
        return tag;
    }

    template <class Action>
    void or_warn(Action action)
    {
        stream::or_warn(this->alias() + " keeps its frequency", action);
    }

    void request(const pmt::pmt_t& message)
    {
        const auto value = pmt::is_dict(message) && pmt::dict_has_key(message, d_key)
                               ? pmt::dict_ref(message, d_key, pmt::PMT_NIL)
                           : pmt::is_pair(message) ? pmt::cdr(message)
                                                   : pmt::PMT_NIL;
        if (!pmt::is_real(value))
            return;
        arguments(this->name()).finite("freq", pmt::to_double(value) / d_rate);
        d_requested = pmt::to_double(value);
        this->runner().plans().before_next_batch([this] {
            if (const double centre = d_requested; !std::isnan(centre))
                or_warn([&] { set_center_freq(centre); });
        });
    }

    static constexpr double none = std::numeric_limits<double>::quiet_NaN();
    std::atomic<double> d_requested = none; ///< By a message, and not yet applied.
    const pmt::pmt_t d_key = pmt::mp("freq");
    const double d_rate;
    const bool d_direct;
};

} // namespace

template <class In, class Out, class Tap>
auto freq_xlating_fir_filter<In, Out, Tap>::make(int decimation,
                                                 const std::vector<Tap>& taps,
                                                 double center_freq,
                                                 double sampling_freq,
                                                 const placement& where) -> sptr
{
    return xlating_impl<freq_xlating_fir_filter>::make(
        fir::draft<freq_xlating_fir_filter>::typed("freq_xlating_fir_filter"), decimation,
        taps, center_freq, sampling_freq, true, where);
}

auto freq_xlating_fft_filter_ccc::make(int decim,
                                       const std::vector<gr_complex>& taps,
                                       double center_freq,
                                       double samp_rate,
                                       const placement& where) -> sptr
{
    return xlating_impl<freq_xlating_fft_filter_ccc>::make(
        fir::draft<freq_xlating_fft_filter_ccc>::typed("freq_xlating_fft_filter"), decim,
        taps, center_freq, samp_rate, false, where);
}

template class freq_xlating_fir_filter<gr_complex, gr_complex, gr_complex>;
template class freq_xlating_fir_filter<gr_complex, gr_complex, float>;
template class freq_xlating_fir_filter<float, gr_complex, gr_complex>;
template class freq_xlating_fir_filter<float, gr_complex, float>;
template class freq_xlating_fir_filter<int16_t, gr_complex, gr_complex>;
template class freq_xlating_fir_filter<int16_t, gr_complex, float>;

} // namespace gr::cudsp
