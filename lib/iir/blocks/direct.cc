// SPDX-License-Identifier: GPL-3.0-or-later
// The blocks that are one ratio of polynomials.
#include <gnuradio/cudsp/iir.h>

#include "engine/arguments.h"
#include "iir/spec.h"
#include "stream/ports.h"
#include "stream/report.h"
#include "stream/runner.h"

#include <numbers>

namespace gr::cudsp {
namespace {

/// 1, and then the other feedback taps times a scale.
template <class Tap>
iir::taps denominator(const std::vector<Tap>& fbtaps, std::complex<double> scale)
{
    iir::taps a{1};
    for (size_t k = 1; k < fbtaps.size(); ++k)
        a.push_back(scale * std::complex<double>(fbtaps[k]));
    return a;
}

/// The likely mistake in these feedback taps; empty if they look right.
template <class Tap>
std::string doubt_about(const std::vector<Tap>& fbtaps, bool oldstyle)
{
    const auto unstable = [&](bool adding) {
        return iir::has_root_outside(denominator(fbtaps, adding ? -1 : 1));
    };
    const bool diverges = unstable(oldstyle).value_or(false);
    if (!fbtaps.empty() && fbtaps[0] != Tap{1})
        return std::string(diverges ? "the taps are unstable, and " : "") +
               "fbtaps[0] is not 1, but is taken as 1. If the design is unnormalised, "
               "divide both lists by it";
    if (!diverges)
        return "";
    if (!unstable(!oldstyle).value_or(true))
        return std::string(
                   "the taps are unstable, but stable in the other sign convention. ") +
               (oldstyle ? "Taps from scipy or MATLAB need oldstyle=False"
                         : "Feedback terms that are to be added need oldstyle=True");
    return "the taps are unstable in either sign convention. If the design is stable, "
           "rounding has moved its poles: give it to sos_filter as sections";
}

template <class Sample, class Tap>
class iir_impl final : public iir_filter_blk<Sample, Tap>
{
public:
    iir_impl(const std::vector<Tap>& fftaps,
             const std::vector<Tap>& fbtaps,
             bool oldstyle,
             const placement& where)
        : iir_filter_blk<Sample, Tap>(
              stream::typed_name<Sample, Sample, Tap>("iir_filter"),
              stream::ports<Sample>(),
              stream::ports<Sample>(),
              {},
              where),
          d_oldstyle(oldstyle)
    {
        set_taps(fftaps, fbtaps);
    }

    void set_taps(const std::vector<Tap>& fftaps, const std::vector<Tap>& fbtaps) override
    {
        const arguments check(this->name());
        check.coefficients("fftaps", fftaps, 0, iir::max_taps);
        check.coefficients("fbtaps", fbtaps, 0, iir::max_taps);
        iir::direct_spec filter{std::is_same_v<Sample, gr_complex>,
                                {fftaps.begin(), fftaps.end()},
                                denominator(fbtaps, d_oldstyle ? -1 : 1)};

        const std::scoped_lock lock(d_mutex);
        if (filter.b == d_filter.b && filter.a == d_filter.a)
            return;
        this->runner().set_spec(filter);
        d_filter = std::move(filter);
        d_doubts.report(this->name(), doubt_about(fbtaps, d_oldstyle));
    }

private:
    bool d_oldstyle;
    std::mutex d_mutex;
    iir::direct_spec d_filter;
    stream::warner d_doubts;
};

/// The analogue filter (1 + s / zero) / (1 + s / pole) by the bilinear transform, where a
/// corner at w radians a sample is given as tan(w / 2).
template <class Interface>
class emphasis final : public Interface
{
public:
    emphasis(const std::string& name,
             double zero,
             double pole,
             size_t channels,
             const placement& where)
        : Interface(name,
                    stream::ports<float>(1, channels),
                    stream::ports<float>(1, channels),
                    {},
                    where)
    {
        const double gain = pole / (1 + pole);
        const double b0 = gain * (1 + 1 / zero);
        const double b1 = gain * (1 - 1 / zero);
        const double a1 = (pole - 1) / (pole + 1);
        this->runner().set_spec(iir::bank_of(channels, {{{b0, b1}, {1, a1}}}));
        if (pole < 0)
            stream::warn(name + ": the filter is unstable, since fs is too low for tau");
    }
};

double corner_of(const arguments& check, double fs, double tau)
{
    return std::tan(1 / (2 * check.positive("fs", fs) * check.positive("tau", tau)));
}

} // namespace

template <class Sample, class Tap>
auto iir_filter_blk<Sample, Tap>::make(const std::vector<Tap>& fftaps,
                                       const std::vector<Tap>& fbtaps,
                                       bool oldstyle,
                                       const placement& where) -> sptr
{
    return gnuradio::make_block_sptr<iir_impl<Sample, Tap>>(fftaps, fbtaps, oldstyle,
                                                            where);
}

template class iir_filter_blk<float, double>;
template class iir_filter_blk<gr_complex, float>;
template class iir_filter_blk<gr_complex, double>;
template class iir_filter_blk<gr_complex, gr_complex>;
template class iir_filter_blk<gr_complex, gr_complexd>;

fm_deemph::sptr fm_deemph::make(double fs, double tau, int vlen, const placement& where)
{
    const std::string name = "fm_deemph";
    const arguments check(name);
    return gnuradio::make_block_sptr<emphasis<fm_deemph>>(
        name, HUGE_VAL, corner_of(check, fs, tau),
        check.in_range("vlen", vlen, 1, iir::max_vlen), where);
}

fm_preemph::sptr
fm_preemph::make(double fs, double tau, double fh, int vlen, const placement& where)
{
    const std::string name = "fm_preemph";
    const arguments check(name);
    const double zero = corner_of(check, fs, tau);
    check.finite("fh", fh);
    const double of_nyquist = fh > 0 && fh < fs / 2 ? 2 * fh / fs : 0.925;
    return gnuradio::make_block_sptr<emphasis<fm_preemph>>(
        name, zero, std::tan(std::numbers::pi / 2 * of_nyquist),
        check.in_range("vlen", vlen, 1, iir::max_vlen), where);
}

} // namespace gr::cudsp
