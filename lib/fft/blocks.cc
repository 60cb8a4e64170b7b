// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/fft.h>

#include "engine/arguments.h"
#include "fft/spec.h"
#include "stream/ports.h"
#include "stream/runner.h"

#include <format>

namespace gr::cudsp {
namespace {

template <class Interface, class Real>
class windowed final : public Interface
{
public:
    windowed(const std::string& name,
             size_t in_bytes,
             const fft::spec& transform,
             const std::vector<Real>& window,
             const placement& where)
        : Interface(name,
                    stream::ports<char>(1, in_bytes),
                    stream::ports<char>(1, transform.bare().out_bytes()),
                    {},
                    where),
          d_transform(transform)
    {
        // Stock throws this type here.
        if (!set_window(window))
            throw std::runtime_error(std::format(
                "{}: window must be empty or hold fft_size ({}) values, not {}", name,
                transform.size, window.size()));
    }

    bool set_window(const std::vector<Real>& window) override
    {
        if (!window.empty() && window.size() != d_transform.size)
            return false;
        arguments(this->name()).coefficients("window", window, 0, fft::max_size);
        auto changed = d_transform;
        changed.window.assign(window.begin(), window.end());
        this->runner().set_spec(changed);
        return true;
    }

private:
    const fft::spec d_transform;
};

fft::spec spec_of(const arguments& check, int size, fft::types kind, bool forward)
{
    fft::spec transform{
        check.in_range("fft_size", size, 1, fft::max_size), kind, forward, false, {}};
    const fourier bare = transform.bare();
    transform.usual_batch =
        stream::tuning::items_per_batch(std::max(bare.in_bytes(), bare.out_bytes()));
    return transform;
}

} // namespace

template <class In, class Real>
auto fft_blk<In, Real>::make(int fft_size,
                             bool forward,
                             const std::vector<Real>& window,
                             bool shift,
                             int nthreads,
                             const placement& where) -> sptr
{
    const auto name = stream::typed_name<In, std::complex<Real>>("fft", "v");
    const arguments check(name);
    auto transform = spec_of(check, fft_size,
                             std::is_same_v<In, float>     ? fft::types::from_real
                             : std::is_same_v<Real, float> ? fft::types::complex
                                                           : fft::types::complex_double,
                             forward);
    transform.shift = shift;
    transform.cpu_threads = static_cast<int>(check.in_range("nthreads", nthreads, 1));
    const auto made = gnuradio::make_block_sptr<windowed<fft_blk, Real>>(
        name, transform.size * sizeof(In), transform, window, where);
    made->set_nthreads(nthreads);
    return made;
}

template <bool Forward>
auto real_fft_blk<Forward>::make(int fft_size,
                                 const std::vector<float>& window,
                                 const placement& where) -> sptr
{
    const std::string name = Forward ? "rfft_vfc" : "irfft_vcf";
    const auto transform =
        spec_of(arguments(name), fft_size, fft::types::half_spectrum, Forward);
    return gnuradio::make_block_sptr<windowed<real_fft_blk, float>>(
        name, transform.bare().in_bytes(), transform, window, where);
}

template class fft_blk<gr_complex, float>;
template class fft_blk<float, float>;
template class fft_blk<gr_complexd, double>;
template class real_fft_blk<true>;
template class real_fft_blk<false>;

} // namespace gr::cudsp
