// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/resampler.h>

#include "fir/blocks/base.h"

#include <gnuradio/filter/firdes.h>

#include <format>
#include <numeric>

namespace gr::cudsp {
namespace {

/// The stock design. Its arithmetic is in float where the tap count depends on that.
std::vector<float> resampling_taps(int interpolation,
                                   int decimation,
                                   float bandwidth,
                                   const arguments& check)
{
    constexpr double beta = 7;
    if (!(bandwidth < 0.5F))
        check.refuse("fractional_bw",
                     std::format("must be under 0.5, not {}", bandwidth));
    const float lower_rate = std::min(
        static_cast<float>(interpolation) / static_cast<float>(decimation), 1.0F);
    const float transition = lower_rate * (0.5F - bandwidth);
    const auto cutoff = static_cast<float>(lower_rate * 0.5F - transition / 2.0);

    const double attenuation =
        gr::fft::window::max_attenuation(gr::fft::window::WIN_KAISER, beta);
    if (attenuation * interpolation / (22 * transition) >= fir::max_taps)
        check.refuse("interpolation and decimation",
                     "need more than 2^24 taps at this fractional_bw");
    return filter::firdes::low_pass(interpolation, interpolation, cutoff, transition,
                                    gr::fft::window::WIN_KAISER, beta);
}

} // namespace

template <class In, class Out, class Tap>
auto interp_fir_filter<In, Out, Tap>::make(int interpolation,
                                           const std::vector<Tap>& taps,
                                           const placement& where) -> sptr
{
    return fir::make_filter<interp_fir_filter>("interp_fir_filter", interpolation, 1,
                                               taps, fir::priming::on_resume, where);
}

template <class In, class Out, class Tap>
auto rational_resampler<In, Out, Tap>::make(int interpolation,
                                            int decimation,
                                            const std::vector<Tap>& taps,
                                            float fractional_bw,
                                            const placement& where) -> sptr
{
    const std::string stem = "rational_resampler";
    if (!taps.empty())
        return fir::make_filter<rational_resampler>(stem, interpolation, decimation, taps,
                                                    fir::priming::always, where);

    const arguments check(stream::typed_name<In, Out, Tap>(stem));
    check.in_range("interpolation", interpolation, 1);
    check.in_range("decimation", decimation, 1);
    const int common = std::gcd(interpolation, decimation);
    const auto designed =
        resampling_taps(interpolation / common, decimation / common,
                        fractional_bw <= 0 ? 0.4F : fractional_bw, check);
    return make(interpolation / common, decimation / common,
                {designed.begin(), designed.end()}, 0, where);
}

template class interp_fir_filter<gr_complex, gr_complex, gr_complex>;
template class interp_fir_filter<gr_complex, gr_complex, float>;
template class interp_fir_filter<float, gr_complex, gr_complex>;
template class interp_fir_filter<float, float, float>;
template class interp_fir_filter<float, int16_t, float>;
template class interp_fir_filter<int16_t, gr_complex, gr_complex>;
template class rational_resampler<gr_complex, gr_complex, gr_complex>;
template class rational_resampler<gr_complex, gr_complex, float>;
template class rational_resampler<float, gr_complex, gr_complex>;
template class rational_resampler<float, float, float>;
template class rational_resampler<float, int16_t, float>;
template class rational_resampler<int16_t, gr_complex, gr_complex>;

} // namespace gr::cudsp
