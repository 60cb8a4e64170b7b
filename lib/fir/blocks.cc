// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/fir.h>

#include "engine/arguments.h"
#include "fir/spec.h"
#include "stream/ports.h"
#include "stream/runner.h"

namespace gr::cudsp {
namespace {

/// The ring before a block holds the inputs of two outputs.
constexpr int max_decimation = 1 << 24;

template <class Interface>
class fir_impl;

/// Any of the public FIR classes, completed.
template <template <class, class, class> class Interface, class In, class Out, class Tap>
class fir_impl<Interface<In, Out, Tap>> final : public Interface<In, Out, Tap>
{
public:
    fir_impl(const std::string& name,
             fir::spec filter,
             const std::vector<Tap>& taps,
             const placement& where)
        : Interface<In, Out, Tap>(name,
                                  stream::one_port<In>(),
                                  stream::one_port<Out>(),
                                  {1, filter.decimation},
                                  where),
          d_filter(std::move(filter))
    {
        d_filter.complex_signal = std::is_same_v<In, gr_complex>;
        set_taps(taps);
    }

    void set_taps(const std::vector<Tap>& taps) override
    {
        arguments(this->name()).coefficients("taps", taps, 1, fir::max_taps);
        const std::lock_guard lock(d_mutex);
        auto changed = d_filter;
        changed.set_taps(taps);
        this->runner().set_spec(changed);
        d_filter = std::move(changed);
    }

    std::vector<Tap> taps() const override
    {
        const std::lock_guard lock(d_mutex);
        const Tap* first = d_filter.taps_as<Tap>();
        return {first, first + d_filter.tap_count()};
    }

private:
    mutable std::mutex d_mutex;
    fir::spec d_filter;
};

fir::spec decimator(const std::string& name, int decimation)
{
    fir::spec filter;
    filter.decimation =
        arguments(name).in_range("decimation", decimation, 1, max_decimation);
    return filter;
}

} // namespace

template <class In, class Out, class Tap>
auto fir_filter_blk<In, Out, Tap>::make(int decimation,
                                        const std::vector<Tap>& taps,
                                        const placement& where) -> sptr
{
    const auto name = stream::typed_name<In, Out, Tap>("fir_filter");
    auto filter = decimator(name, decimation);
    filter.refills_on_resume =
        true; // Stock's history lives in the buffer that unlock() clears.
    return gnuradio::make_block_sptr<fir_impl<fir_filter_blk>>(name, filter, taps, where);
}

template <class In, class Out, class Tap>
auto fft_filter_blk<In, Out, Tap>::make(int decimation,
                                        const std::vector<Tap>& taps,
                                        int nthreads,
                                        const placement& where) -> sptr
{
    const auto name = stream::typed_name<In, Out, Tap>("fft_filter");
    auto made = gnuradio::make_block_sptr<fir_impl<fft_filter_blk>>(
        name, decimator(name, decimation), taps, where);
    made->set_nthreads(nthreads);
    return made;
}

template <class In, class Out, class Tap>
auto convolver<In, Out, Tap>::make(const std::vector<Tap>& taps,
                                   int partition,
                                   const placement& where) -> sptr
{
    const auto name = stream::typed_name<In, Out, Tap>("convolver");
    fir::spec filter;
    filter.partition = arguments(name).in_range("partition", partition, 0, fir::max_taps);
    return gnuradio::make_block_sptr<fir_impl<convolver>>(name, filter, taps, where);
}

template class fir_filter_blk<gr_complex, gr_complex, gr_complex>;
template class fir_filter_blk<gr_complex, gr_complex, float>;
template class fir_filter_blk<float, float, float>;
template class fft_filter_blk<gr_complex, gr_complex, gr_complex>;
template class fft_filter_blk<gr_complex, gr_complex, float>;
template class fft_filter_blk<float, float, float>;
template class convolver<float, float, float>;

} // namespace gr::cudsp
