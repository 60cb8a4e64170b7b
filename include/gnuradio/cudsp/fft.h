// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/block.h>
#include <gnuradio/cudsp/thread_count.h>
#include <gnuradio/gr_complex.h>

#include <vector>

namespace gr::cudsp {

/// An unscaled FFT of each vector, of any size from 1 to 2^24.
///
/// The window, if not empty, is applied to the input as it arrives. `shift` puts the zero
/// frequency in the middle: of the output going forward, of the input going back.
template <class In, class Real>
class fft_blk : public block, public thread_count
{
public:
    using sptr = std::shared_ptr<fft_blk>;
    static sptr make(int fft_size,
                     bool forward,
                     const std::vector<Real>& window,
                     bool shift = false,
                     int nthreads = 1,
                     const placement& where = {});

    /// False, with nothing changed, if the window is neither empty nor of the FFT's size.
    virtual bool set_window(const std::vector<Real>& window) = 0;

    /// One of GNU Radio's windows, which are of floats, in this block's precision.
    static std::vector<Real> window_of(const std::vector<float>& window)
    {
        return {window.begin(), window.end()};
    }

protected:
    using block::block;
};

using fft_vcc = fft_blk<gr_complex, float>;
using fft_vfc = fft_blk<float, float>;
using fft_vzz = fft_blk<gr_complexd, double>;

/// The first two as stock C++ spells them: `fft_v<gr_complex, true>::make(...)`.
template <class In, bool Forward>
struct fft_v {
    // NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
    using sptr = typename fft_blk<In, float>::sptr;
    static sptr make(int fft_size,
                     const std::vector<float>& window,
                     bool shift = false,
                     int nthreads = 1,
                     const placement& where = {})
    {
        return fft_blk<In, float>::make(fft_size, Forward, window, shift, nthreads,
                                        where);
    }
};

/// An unscaled FFT between vectors of `fft_size` real samples and their fft_size / 2 + 1
/// distinct bins. The window is on the real side, so the inverse applies it last.
template <bool Forward>
class real_fft_blk : public block
{
public:
    using sptr = std::shared_ptr<real_fft_blk>;
    static sptr make(int fft_size,
                     const std::vector<float>& window = {},
                     const placement& where = {});

    /// False, with nothing changed, if the window is neither empty nor of the FFT's size.
    virtual bool set_window(const std::vector<float>& window) = 0;

protected:
    using block::block;
};

using rfft_vfc = real_fft_blk<true>;
using irfft_vcf = real_fft_blk<false>;

} // namespace gr::cudsp
