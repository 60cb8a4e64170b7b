// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/fft.h>

#include "engine/arguments.h"
#include "fft/spec.h"
#include "stream/ports.h"
#include "stream/runner.h"

namespace gr::cudsp {
namespace {

const std::string block_name = "fft_vcc";

class fft_impl final : public fft_vcc
{
public:
    fft_impl(const fft::spec& transform, const placement& where)
        : fft_vcc(block_name,
                  stream::ports<gr_complex>(1, transform.size),
                  stream::ports<gr_complex>(1, transform.size),
                  {},
                  where),
          d_transform(transform)
    {
        set_nthreads(transform.cpu_threads);
        // Stock throws this type here.
        if (!set_window(transform.window))
            throw std::runtime_error(block_name +
                                     ": window must be empty or hold fft_size (" +
                                     std::to_string(transform.size) + ") values, not " +
                                     std::to_string(transform.window.size()));
    }

    bool set_window(const std::vector<float>& window) override
    {
        if (!window.empty() && window.size() != d_transform.size)
            return false;
        arguments(block_name).coefficients("window", window, 0, fft::max_size);
        auto changed = d_transform;
        changed.window = window;
        runner().set_spec(changed);
        return true;
    }

private:
    const fft::spec d_transform;
};

} // namespace

fft_vcc::sptr fft_vcc::make(int fft_size,
                            bool forward,
                            const std::vector<float>& window,
                            bool shift,
                            int nthreads,
                            const placement& where)
{
    const size_t size =
        arguments(block_name).in_range("fft_size", fft_size, 1, fft::max_size);
    const size_t batch = stream::tuning::items_per_batch(size * sizeof(gr_complex));
    return gnuradio::make_block_sptr<fft_impl>(
        fft::spec{size, forward, shift, window, nthreads, batch}, where);
}

} // namespace gr::cudsp
