// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/fir.h>

namespace gr::cudsp {

/// The channels of a sound file, such as a WAV file, with integers scaled to ±1.
std::vector<std::vector<float>> read_response(const std::string& path);

/// Partitioned convolution with a long response. The output is the FIR's, sample for
/// sample, and never waits for more input.
template <class Sample, class Tap>
class convolver : public fir_block<Sample, Sample, Tap>
{
public:
    using sptr = std::shared_ptr<convolver>;

    /// `partition` is the number of samples that arrive at a time, such as a sound
    /// card's period. 0 plans for throughput.
    static sptr
    make(const std::vector<Tap>& taps, int partition = 0, const placement& where = {});

    /// With the response in a sound file of one channel.
    static sptr
    from_file(const std::string& path, int partition = 0, const placement& where = {});

    /// Fades linearly to the new response over so many samples. A response that is set
    /// meanwhile waits for the fade to end.
    virtual void fade_to(const std::vector<Tap>& taps, int samples) = 0;

protected:
    using fir_block<Sample, Sample, Tap>::fir_block;
};

using convolver_ccc = convolver<gr_complex, gr_complex>;
using convolver_ccf = convolver<gr_complex, float>;
using convolver_fff = convolver<float, float>;

/// A convolver with up to 64 inputs and 64 outputs, which transforms each input once.
/// Each output is the sum of the inputs, each convolved with its own response.
template <class Sample, class Tap>
class matrix_convolver : public typed_block<Sample, Sample, Tap>
{
public:
    using sptr = std::shared_ptr<matrix_convolver>;

    /// `[output][input]` is a response, of any length; empty for no path.
    using matrix = std::vector<std::vector<std::vector<Tap>>>;

    static sptr make(const matrix& taps, int partition = 0, const placement& where = {});

    /// With the responses in a sound file: those from the first input to each output,
    /// then those from the second, and so on.
    static sptr from_file(const std::string& path,
                          int partition = 0,
                          int inputs = 1,
                          const placement& where = {});

    /// The numbers of inputs and outputs stay as they are.
    void set_taps(const matrix& taps) { fade_to(taps, 0); }
    virtual void fade_to(const matrix& taps, int samples) = 0;
    virtual matrix taps() const = 0;

protected:
    using typed_block<Sample, Sample, Tap>::typed_block;
};

using matrix_convolver_ccc = matrix_convolver<gr_complex, gr_complex>;
using matrix_convolver_ccf = matrix_convolver<gr_complex, float>;
using matrix_convolver_fff = matrix_convolver<float, float>;

} // namespace gr::cudsp
