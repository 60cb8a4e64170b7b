// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/power_spectrum.h>

#include "engine/arguments.h"
#include "fft/spec.h"
#include "spectrum/spec.h"
#include "stream/ports.h"
#include "stream/setting.h"

#include <format>
#include <numeric>

namespace gr::cudsp {
namespace {

constexpr int64_t longest_gap = int64_t{1} << 40;
constexpr int64_t most_samples_an_output = int64_t{1} << 62;

struct settings {
    std::string name;
    bool real;
    int size;
    std::vector<float> window;
    spectrum_options options;

    spectrum::spec checked() const
    {
        const arguments check(name);
        spectrum::spec analysis;
        analysis.size = check.in_range("fft_size", size, 1, fft::max_size);
        analysis.real = real;
        check.coefficients("window", window, 0, spectrum::max_window);
        if (window.size() % size != 0)
            check.refuse(
                "window",
                std::format(
                    "must be empty or hold a multiple of fft_size ({}) values, not {}",
                    size, window.size()));

        analysis.hop =
            size - check.in_range("overlap", options.overlap, -longest_gap, size - 1);
        analysis.averages = check.in_range(
            "averages", options.averages, 1,
            static_cast<int64_t>(
                std::min(spectrum::max_averages, most_samples_an_output / analysis.hop)));
        analysis.window = window.empty() ? std::vector<float>(size, 1) : window;
        analysis.peak_hold = options.peak_hold;
        analysis.two_sided = options.two_sided || !real;
        analysis.shift = options.shift && analysis.two_sided;
        analysis.decibels = options.decibels;
        analysis.scale = 1 / reference_power(check, analysis.window);
        analysis.call_size =
            stream::tuning::items_per_batch((real ? 1 : 2) * sizeof(float));
        return analysis;
    }

    double reference_power(const arguments& check,
                           const std::vector<float>& weights) const
    {
        const std::vector<double> wide(weights.begin(), weights.end());
        const double power =
            options.samp_rate == 0
                ? std::pow(std::accumulate(wide.begin(), wide.end(), 0.0), 2)
                : check.positive("samp_rate", options.samp_rate) *
                      std::inner_product(wide.begin(), wide.end(), wide.begin(), 0.0);
        if (power == 0)
            check.refuse("window", "sums to 0, so the spectrum has no scale");
        return power;
    }
};

template <class Sample>
class spectrum_impl final : public power_spectrum_blk<Sample>
{
public:
    spectrum_impl(const settings& first,
                  const spectrum::spec& analysis,
                  const placement& where)
        : power_spectrum_blk<Sample>(first.name,
                                     stream::ports<Sample>(),
                                     stream::ports<float>(1, analysis.bins()),
                                     analysis.rate(),
                                     where),
          d_now(first), d_frame_length(analysis.window.size())
    {
        this->runner().set_spec(analysis);
    }

    void set_window(const std::vector<float>& window) override
    {
        update([&](settings& next) { return replace(next.window, window); });
    }
    void set_averages(int averages) override
    {
        set(&spectrum_options::averages, averages);
    }
    void set_overlap(int64_t overlap) override
    {
        set(&spectrum_options::overlap, overlap);
    }
    void set_peak_hold(bool on) override { set(&spectrum_options::peak_hold, on); }
    void set_samp_rate(double rate) override { set(&spectrum_options::samp_rate, rate); }

private:
    /// Whether that is a change.
    template <class T>
    static bool replace(T& setting, const T& value)
    {
        return std::exchange(setting, value) != value;
    }

    template <class T>
    void set(T spectrum_options::* option, T value)
    {
        update([&](settings& next) { return replace(next.options.*option, value); });
    }

    template <class Edit>
    void update(Edit edit)
    {
        d_now.transact([&](settings& next) {
            if (!edit(next))
                return;
            const auto analysis = next.checked();
            if (analysis.window.size() != d_frame_length)
                arguments(next.name).refuse(
                    "window", std::format("must keep its length of {}", d_frame_length));
            stream::change also;
            also.decimation = analysis.rate().decimation;
            this->runner().set_spec(analysis, also);
        });
    }

    stream::guarded_value<settings> d_now;
    size_t d_frame_length;
};

} // namespace

template <class Sample>
auto power_spectrum_blk<Sample>::make(int fft_size,
                                      const std::vector<float>& window,
                                      const spectrum_options& options,
                                      const placement& where) -> sptr
{
    const settings first{stream::typed_name<Sample, float>("power_spectrum"),
                         std::is_same_v<Sample, float>, fft_size, window, options};
    return gnuradio::make_block_sptr<spectrum_impl<Sample>>(first, first.checked(),
                                                            where);
}

template class power_spectrum_blk<gr_complex>;
template class power_spectrum_blk<float>;

} // namespace gr::cudsp
