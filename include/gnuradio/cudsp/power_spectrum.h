// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/block.h>
#include <gnuradio/gr_complex.h>

#include <vector>

namespace gr::cudsp {

/// How a power spectrum is made of its frames.
struct spectrum_options {
    int averages = 1; ///< Frames in each output.
    /// Samples that a frame's first `fft_size` share with the next frame. If this is
    /// negative, so many samples come before those, and only a longer window uses them.
    int64_t overlap = 0;
    bool peak_hold = false; ///< The largest power of each bin, instead of the mean.
    bool decibels = false;
    /// With 0, a bin holds the power of a tone in it. With the sample rate, it holds the
    /// power per hertz. These are scipy's "spectrum" and "density".
    double samp_rate = 0;
    /// The zero frequency in the middle. A one-sided spectrum is never shifted.
    bool shift = true;
    /// All bins of a real stream, instead of the distinct ones with their mirror images'
    /// power added.
    bool two_sided = false;
};

/// Welch's averaged spectra of a stream, as vectors of `fft_size` floats, or of
/// fft_size / 2 + 1 for a one-sided spectrum.
///
/// The window is empty, for a rectangle, or a multiple of `fft_size` long. A longer one
/// makes a polyphase spectrometer: each frame is weighed, and its parts summed.
///
/// Each setter that changes something drops the unfinished average, and begins a new one.
template <class Sample>
class power_spectrum_blk : public block
{
public:
    using sptr = std::shared_ptr<power_spectrum_blk>;
    static sptr make(int fft_size,
                     const std::vector<float>& window,
                     const spectrum_options& options = {},
                     const placement& where = {});

    /// It must be as long as the first.
    virtual void set_window(const std::vector<float>& window) = 0;
    virtual void set_averages(int averages) = 0;
    virtual void set_overlap(int64_t overlap) = 0;
    virtual void set_peak_hold(bool peak_hold) = 0;
    virtual void set_samp_rate(double samp_rate) = 0;

protected:
    using block::block;
};

using power_spectrum_cf = power_spectrum_blk<gr_complex>;
using power_spectrum_ff = power_spectrum_blk<float>;

} // namespace gr::cudsp
