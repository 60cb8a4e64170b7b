// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/fir.h>

namespace gr::cudsp {

/// Puts interpolation - 1 zeros after each sample, and filters. It adds no gain.
template <class In, class Out, class Tap>
class interp_fir_filter : public fir_block<In, Out, Tap>
{
public:
    using sptr = std::shared_ptr<interp_fir_filter>;
    static sptr
    make(int interpolation, const std::vector<Tap>& taps, const placement& where = {});

protected:
    using fir_block<In, Out, Tap>::fir_block;
};

using interp_fir_filter_ccc = interp_fir_filter<gr_complex, gr_complex, gr_complex>;
using interp_fir_filter_ccf = interp_fir_filter<gr_complex, gr_complex, float>;
using interp_fir_filter_fcc = interp_fir_filter<float, gr_complex, gr_complex>;
using interp_fir_filter_fff = interp_fir_filter<float, float, float>;
using interp_fir_filter_fsf = interp_fir_filter<float, int16_t, float>;
using interp_fir_filter_scc = interp_fir_filter<int16_t, gr_complex, gr_complex>;

/// Interpolates, filters and decimates. The first output is the first with the filter
/// full.
///
/// Without taps, the rates lose their common factor, and the filter is a Kaiser low-pass
/// that keeps `fractional_bw` (0.4 unless given, and under 0.5) of the lower sample rate.
template <class In, class Out, class Tap>
class rational_resampler : public fir_block<In, Out, Tap>
{
public:
    using sptr = std::shared_ptr<rational_resampler>;
    static sptr make(int interpolation,
                     int decimation,
                     const std::vector<Tap>& taps = {},
                     float fractional_bw = 0,
                     const placement& where = {});

protected:
    using fir_block<In, Out, Tap>::fir_block;
};

using rational_resampler_ccc = rational_resampler<gr_complex, gr_complex, gr_complex>;
using rational_resampler_ccf = rational_resampler<gr_complex, gr_complex, float>;
using rational_resampler_fcc = rational_resampler<float, gr_complex, gr_complex>;
using rational_resampler_fff = rational_resampler<float, float, float>;
using rational_resampler_fsf = rational_resampler<float, int16_t, float>;
using rational_resampler_scc = rational_resampler<int16_t, gr_complex, gr_complex>;

/// Resamples by any rate, outputs over inputs. The taps are a prototype at `filter_size`
/// times the input rate, which is interpolated linearly between its taps.
template <class Sample, class Tap>
class pfb_arb_resampler : public typed_block<Sample, Sample, Tap>
{
public:
    using sptr = std::shared_ptr<pfb_arb_resampler>;
    static sptr make(float rate,
                     const std::vector<Tap>& taps,
                     int filter_size = 32,
                     const placement& where = {});

    virtual void set_taps(const std::vector<Tap>& taps) = 0;
    /// One row for each filter.
    virtual std::vector<std::vector<Tap>> taps() const = 0;
    virtual void print_taps() const = 0;
    virtual unsigned taps_per_filter() const = 0;

    virtual void set_rate(float rate) = 0;
    /// The filter of the next output, as an angle in [0, 2 pi).
    virtual void set_phase(float ph) = 0;
    virtual float phase() const = 0;

    /// The number of filters, and the whole and fractional step through them.
    virtual unsigned interpolation_rate() const = 0;
    virtual unsigned decimation_rate() const = 0;
    virtual float fractional_rate() const = 0;

    /// For the first rate and taps: the delay in outputs, and the phase that is left over
    /// at a frequency `freq` when the input rate is `fs`.
    virtual int group_delay() const = 0;
    virtual float phase_offset(float freq, float fs) const = 0;

protected:
    using typed_block<Sample, Sample, Tap>::typed_block;
};

using pfb_arb_resampler_ccc = pfb_arb_resampler<gr_complex, gr_complex>;
using pfb_arb_resampler_ccf = pfb_arb_resampler<gr_complex, float>;
using pfb_arb_resampler_fff = pfb_arb_resampler<float, float>;

} // namespace gr::cudsp
