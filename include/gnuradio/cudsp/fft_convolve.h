// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/block.h>
#include <gnuradio/gr_complex.h>

#include <vector>

namespace gr::cudsp {

/// Convolves whole arrays of 1, 2 or 3 dimensions, as scipy.signal.fftconvolve does.
/// Integer results are exact, and saturate.
///
/// An input item is `frames` arrays of one `shape`, each with its last axis contiguous.
/// `kernel_shape` has as many axes, or one more in front for the number of kernels. If
/// `kernel` is empty, the kernels for each item come on a second input.
///
/// An output item holds each frame with every kernel in turn or, if `paired`, each frame
/// with the kernel of its own number. `mode` is "full", or "same" for a frame's size.
template <class T>
class fft_convolve_blk : public block
{
public:
    using sptr = std::shared_ptr<fft_convolve_blk>;
    static sptr make(const std::vector<int>& shape,
                     const std::vector<T>& kernel,
                     const std::vector<int>& kernel_shape,
                     const std::string& mode = "full",
                     int frames = 1,
                     bool paired = false,
                     const placement& where = {});

    /// New values for the same kernel shape, from the next item on.
    virtual void set_kernel(const std::vector<T>& kernel) = 0;

    virtual std::vector<int> kernel_shape() const = 0;

    /// Of one result. An output item holds outputs() of them.
    virtual std::vector<int> output_shape() const = 0;
    virtual int outputs() const = 0;

protected:
    using block::block;
};

using fft_convolve_ff = fft_convolve_blk<float>;
using fft_convolve_cc = fft_convolve_blk<gr_complex>;
using fft_convolve_dd = fft_convolve_blk<double>;
using fft_convolve_zz = fft_convolve_blk<gr_complexd>;
using fft_convolve_bb = fft_convolve_blk<uint8_t>;
using fft_convolve_ss = fft_convolve_blk<int16_t>;
using fft_convolve_ii = fft_convolve_blk<int32_t>;

} // namespace gr::cudsp
