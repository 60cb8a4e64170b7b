// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/backend.h"
#include "fft/engines.h"

#include <algorithm>

namespace gr::cudsp::fft {
namespace {

/// Measuring a plan of more points than this takes many seconds.
constexpr size_t largest_measured = size_t{1} << 16;

/// On GNU Radio's plans, as fast as stock.
template <class In, bool Forward>
class measured_engine : public engine
{
public:
    explicit measured_engine(const spec& transform)
        : d_spec(transform), d_window(transform.window.begin(), transform.window.end()),
          d_fft(static_cast<int>(transform.size), transform.cpu_threads)
    {}

    void run(const batch& work, native_queue /*queue*/) override
    {
        const size_t size = d_spec.size;
        const size_t first_in = Forward ? 0 : d_spec.centre();
        const size_t first_out = Forward ? size - d_spec.centre() : 0;
        const gr_complex* spectrum = d_fft.get_outbuf();
        for (size_t item = 0; item < work.produced; ++item) {
            const auto* in = static_cast<const In*>(work.inputs[0]) + item * size;
            weigh(in, first_in, size, d_fft.get_inbuf());
            weigh(in, 0, first_in, d_fft.get_inbuf() + size - first_in);
            d_fft.execute();
            std::rotate_copy(spectrum, spectrum + first_out, spectrum + size,
                             static_cast<gr_complex*>(work.outputs[0]) + item * size);
        }
    }

private:
    void weigh(const In* in, size_t first, size_t end, gr_complex* to) const
    {
        const auto weighed = [](In sample, float weight) { return sample * weight; };
        if (d_window.empty())
            std::copy(in + first, in + end, to);
        else
            std::transform(in + first, in + end, d_window.data() + first, to, weighed);
    }

    spec d_spec;
    std::vector<float> d_window;
    gr::fft::fft<gr_complex, Forward> d_fft;
};

template <class In>
std::unique_ptr<engine> make_measured(const spec& transform)
{
    if (transform.forward)
        return std::make_unique<measured_engine<In, true>>(transform);
    return std::make_unique<measured_engine<In, false>>(transform);
}

} // namespace

std::unique_ptr<engine> make_cpu_engine(const spec& transform)
{
    const bool measured = transform.size <= largest_measured;
    return transform.describe("FFTW", measured && transform.kind == types::complex
                                          ? make_measured<gr_complex>(transform)
                                      : measured && transform.kind == types::from_real
                                          ? make_measured<float>(transform)
                                          : make_library_engine<cpu::backend>(transform));
}

} // namespace gr::cudsp::fft
