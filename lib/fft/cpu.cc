// SPDX-License-Identifier: GPL-3.0-or-later
#include "fft/spec.h"

#include <gnuradio/fft/fft.h>

#include <volk/volk.h>

#include <algorithm>

namespace gr::cudsp::fft {
namespace {

template <bool Forward>
class cpu_engine : public engine
{
public:
    explicit cpu_engine(const spec& transform)
        : d_spec(transform),
          d_fft(static_cast<int>(transform.size), transform.cpu_threads)
    {}

    void run(const batch& work, native_queue /*queue*/) override
    {
        const size_t size = d_spec.size;
        const size_t first_in = Forward ? 0 : d_spec.centre();
        const size_t first_out = Forward ? size - d_spec.centre() : 0;
        const gr_complex* spectrum = d_fft.get_outbuf();
        for (size_t item = 0; item < work.produced; ++item) {
            const auto* in = static_cast<const gr_complex*>(work.inputs[0]) + item * size;
            weigh(in, first_in, size, d_fft.get_inbuf());
            weigh(in, 0, first_in, d_fft.get_inbuf() + size - first_in);
            d_fft.execute();
            std::rotate_copy(spectrum, spectrum + first_out, spectrum + size,
                             static_cast<gr_complex*>(work.outputs[0]) + item * size);
        }
    }

private:
    void weigh(const gr_complex* in, size_t first, size_t end, gr_complex* to) const
    {
        if (d_spec.window.empty())
            std::copy(in + first, in + end, to);
        else
            volk_32fc_32f_multiply_32fc(to, in + first, &d_spec.window[first],
                                        end - first);
    }

    spec d_spec;
    gr::fft::fft<gr_complex, Forward> d_fft;
};

} // namespace

std::unique_ptr<engine> make_cpu_engine(const spec& transform)
{
    if (transform.forward)
        return std::make_unique<cpu_engine<true>>(transform);
    return std::make_unique<cpu_engine<false>>(transform);
}

} // namespace gr::cudsp::fft
