// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/iir.h>

#include "engine/arguments.h"
#include "iir/spec.h"
#include "stream/ports.h"
#include "stream/runner.h"

namespace gr::cudsp {
namespace {

template <class Sample, class Tap>
class iir_impl final : public iir_filter_blk<Sample, Tap>
{
public:
    iir_impl(const std::vector<Tap>& fftaps,
             const std::vector<Tap>& fbtaps,
             bool oldstyle,
             const placement& where)
        : iir_filter_blk<Sample, Tap>(
              stream::typed_name<Sample, Sample, Tap>("iir_filter"),
              stream::ports<Sample>(),
              stream::ports<Sample>(),
              {},
              where),
          d_feedback_sign(oldstyle ? 1 : -1)
    {
        set_taps(fftaps, fbtaps);
    }

    void set_taps(const std::vector<Tap>& fftaps, const std::vector<Tap>& fbtaps) override
    {
        const arguments check(this->name());
        check.coefficients("fftaps", fftaps, 0, iir::max_taps);
        check.coefficients("fbtaps", fbtaps, 0, iir::max_taps);
        iir::spec filter{std::is_same_v<Sample, gr_complex>, fftaps, {}};
        for (size_t k = 1; k < fbtaps.size(); ++k)
            filter.feedback.push_back(d_feedback_sign * fbtaps[k]);

        const std::lock_guard lock(d_mutex);
        if (d_filter && d_filter->forward == filter.forward &&
            d_filter->feedback == filter.feedback)
            return;
        this->runner().set_spec(filter);
        d_filter = std::move(filter);
    }

private:
    double d_feedback_sign;
    std::mutex d_mutex;
    std::optional<iir::spec> d_filter;
};

} // namespace

template <class Sample, class Tap>
auto iir_filter_blk<Sample, Tap>::make(const std::vector<Tap>& fftaps,
                                       const std::vector<Tap>& fbtaps,
                                       bool oldstyle,
                                       const placement& where) -> sptr
{
    return gnuradio::make_block_sptr<iir_impl<Sample, Tap>>(fftaps, fbtaps, oldstyle,
                                                            where);
}

template class iir_filter_blk<float, double>;
template class iir_filter_blk<gr_complex, double>;

} // namespace gr::cudsp
