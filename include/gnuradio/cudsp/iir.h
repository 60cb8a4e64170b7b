// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/block.h>
#include <gnuradio/gr_complex.h>

#include <vector>

namespace gr::cudsp {

/// An IIR filter from its feed-forward and feedback taps, computed in double precision.
///
/// With `oldstyle` the feedback terms are added. Without it they are subtracted, as scipy
/// and MATLAB have it. `fbtaps[0]` is taken as 1, whatever it is.
template <class Sample, class Tap>
class iir_filter_blk : public block
{
public:
    using sptr = std::shared_ptr<iir_filter_blk>;
    static sptr make(const std::vector<Tap>& fftaps,
                     const std::vector<Tap>& fbtaps,
                     bool oldstyle = true,
                     const placement& where = {});

    /// New taps start from rest. Taps equal to the present ones change nothing.
    virtual void set_taps(const std::vector<Tap>& fftaps,
                          const std::vector<Tap>& fbtaps) = 0;

protected:
    using block::block;
};

using iir_filter_ffd = iir_filter_blk<float, double>;
using iir_filter_ccd = iir_filter_blk<gr_complex, double>;

} // namespace gr::cudsp
