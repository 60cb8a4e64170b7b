// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/fir.h>

#include "fir/blocks/base.h"

#include <gnuradio/filter/firdes.h>

namespace gr::cudsp {
namespace {

using fir::priming;

/// The taps of so many means of `length` samples in a row.
std::vector<double> cascaded_means(size_t length, int count)
{
    std::vector<double> taps{1};
    while (count-- > 0) {
        std::vector<double> wider(taps.size() + length - 1);
        long double sum = 0;
        for (size_t i = 0; i < wider.size(); ++i) {
            sum += i < taps.size() ? taps[i] : 0;
            sum -= i >= length ? taps[i - length] : 0;
            wider[i] = static_cast<double>(sum / length);
        }
        taps = std::move(wider);
    }
    return taps;
}

template <class Sample>
class dc_blocker_impl final : public fir::with_spec<dc_blocker<Sample>>
{
public:
    using fir::with_spec<dc_blocker<Sample>>::with_spec;

    int group_delay() const override
    {
        return this->inspect([](const fir::spec& now) {
            return static_cast<int>(now.branch_length() / 2);
        });
    }
};

} // namespace

template <class In, class Out, class Tap>
auto fir_filter_blk<In, Out, Tap>::make(int decimation,
                                        const std::vector<Tap>& taps,
                                        const placement& where) -> sptr
{
    return fir::make_filter<fir_filter_blk>("fir_filter", 1, decimation, taps,
                                            priming::on_resume, where);
}

template <class In, class Out, class Tap>
auto fft_filter_blk<In, Out, Tap>::make(int decimation,
                                        const std::vector<Tap>& taps,
                                        int nthreads,
                                        const placement& where) -> sptr
{
    auto made = fir::make_filter<fft_filter_blk>("fft_filter", 1, decimation, taps,
                                                 priming::never, where);
    made->set_nthreads(nthreads);
    return made;
}

hilbert_fc::sptr hilbert_fc::make(int ntaps,
                                  gr::fft::window::win_type window,
                                  double param,
                                  const placement& where)
{
    fir::draft<hilbert_fc> start("hilbert_fc");
    const size_t length = start.check.in_range("ntaps", ntaps, 2, fir::max_taps - 1) | 1;
    start.check.finite("param", param);
    std::vector<gr_complex> taps;
    for (const float tap : filter::firdes::hilbert(length, window, param))
        taps.emplace_back(taps.size() == length / 2 ? 1 : 0, tap);
    start.set_taps(taps);
    start.filter.primes = priming::on_resume;
    return gnuradio::make_block_sptr<fir::with_spec<hilbert_fc>>(std::move(start), where);
}

template <class Sample>
auto dc_blocker<Sample>::make(int D, bool long_form, const placement& where) -> sptr
{
    fir::draft<dc_blocker> start(stream::typed_name<Sample, Sample>("dc_blocker"));
    const auto means = cascaded_means(start.check.in_range("D", D, 1, fir::max_taps / 4),
                                      long_form ? 4 : 2);
    std::vector<float> taps(means.size());
    for (size_t i = 0; i < taps.size(); ++i)
        taps[i] = static_cast<float>((i == taps.size() / 2 ? 1 : 0) - means[i]);
    start.set_taps(taps);
    return gnuradio::make_block_sptr<dc_blocker_impl<Sample>>(std::move(start), where);
}

template class fir_filter_blk<gr_complex, gr_complex, gr_complex>;
template class fir_filter_blk<gr_complex, gr_complex, float>;
template class fir_filter_blk<float, gr_complex, gr_complex>;
template class fir_filter_blk<float, float, float>;
template class fir_filter_blk<float, int16_t, float>;
template class fir_filter_blk<int16_t, gr_complex, gr_complex>;
template class fft_filter_blk<gr_complex, gr_complex, gr_complex>;
template class fft_filter_blk<gr_complex, gr_complex, float>;
template class fft_filter_blk<float, float, float>;
template class dc_blocker<gr_complex>;
template class dc_blocker<float>;

} // namespace gr::cudsp
