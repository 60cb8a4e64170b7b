// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/block.h>
#include <gnuradio/cudsp/thread_count.h>
#include <gnuradio/gr_complex.h>

#include <vector>

namespace gr::cudsp {

/// What the FIR blocks share: from 1 to 2^24 finite taps, which may change at any time.
template <class In, class Out, class Tap>
class fir_block : public block
{
public:
    /// The new taps take over at one sample, with none lost or repeated. If they are
    /// refused, the old ones stay.
    virtual void set_taps(const std::vector<Tap>& taps) = 0;
    virtual std::vector<Tap> taps() const = 0;

protected:
    using block::block;
};

/// A decimating FIR filter: output m is sample m * decimation of the convolution.
template <class In, class Out, class Tap>
class fir_filter_blk : public fir_block<In, Out, Tap>
{
public:
    using sptr = std::shared_ptr<fir_filter_blk>;
    static sptr
    make(int decimation, const std::vector<Tap>& taps, const placement& where = {});

    unsigned decimation() const { return this->relative_rate_d(); }

protected:
    using fir_block<In, Out, Tap>::fir_block;
};

using fir_filter_ccc = fir_filter_blk<gr_complex, gr_complex, gr_complex>;
using fir_filter_ccf = fir_filter_blk<gr_complex, gr_complex, float>;
using fir_filter_fff = fir_filter_blk<float, float, float>;

/// The same filter under its other stock name. The method is chosen from the taps either
/// way, and `nthreads` is only kept.
template <class In, class Out, class Tap>
class fft_filter_blk : public fir_filter_blk<In, Out, Tap>, public thread_count
{
public:
    using sptr = std::shared_ptr<fft_filter_blk>;
    static sptr make(int decimation,
                     const std::vector<Tap>& taps,
                     int nthreads = 1,
                     const placement& where = {});

protected:
    using fir_filter_blk<In, Out, Tap>::fir_filter_blk;
};

using fft_filter_ccc = fft_filter_blk<gr_complex, gr_complex, gr_complex>;
using fft_filter_ccf = fft_filter_blk<gr_complex, gr_complex, float>;
using fft_filter_fff = fft_filter_blk<float, float, float>;

/// Partitioned convolution with a long response. The output is the FIR's, sample for
/// sample, and never waits for more input.
template <class In, class Out, class Tap>
class convolver : public fir_block<In, Out, Tap>
{
public:
    using sptr = std::shared_ptr<convolver>;

    /// `partition` is the number of samples that arrive at a time, such as a sound
    /// card's period. 0 plans for throughput.
    static sptr
    make(const std::vector<Tap>& taps, int partition = 0, const placement& where = {});

protected:
    using fir_block<In, Out, Tap>::fir_block;
};

using convolver_fff = convolver<float, float, float>;

} // namespace gr::cudsp
