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
class fft_vcc : public block, public thread_count
{
public:
    using sptr = std::shared_ptr<fft_vcc>;
    static sptr make(int fft_size,
                     bool forward,
                     const std::vector<float>& window,
                     bool shift = false,
                     int nthreads = 1,
                     const placement& where = {});

    /// False, with nothing changed, if the window is neither empty nor of the FFT's size.
    virtual bool set_window(const std::vector<float>& window) = 0;

protected:
    using block::block;
};

/// The same block as stock C++ spells it: `fft_v<gr_complex, true>::make(...)`.
template <class T, bool Forward>
struct fft_v {
    static_assert(std::is_same_v<T, gr_complex>);
    using sptr = fft_vcc::sptr;
    static sptr make(int fft_size,
                     const std::vector<float>& window,
                     bool shift = false,
                     int nthreads = 1,
                     const placement& where = {})
    {
        return fft_vcc::make(fft_size, Forward, window, shift, nthreads, where);
    }
};

} // namespace gr::cudsp
