// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/convolution.h"

#include <gnuradio/fft/fft.h>

#include <fftw3.h>
#include <volk/volk.h>
#include <volk/volk_alloc.hh>

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

using complex = std::complex<float>;

/// Copies a stretch of the signal into one piece.
template <class Sample>
void gather(const signal_view& signal, int64_t first, int64_t count, Sample* to)
{
    const auto within = [&](int64_t index) {
        return std::clamp(index, first, first + count);
    };
    const auto* past = static_cast<const Sample*>(signal.past_end);
    const auto* now = static_cast<const Sample*>(signal.now);
    to = std::fill_n(to, within(-signal.past) - first, Sample{});
    to = std::copy(past + within(-signal.past), past + within(0), to);
    to = std::copy(now + within(0), now + within(signal.count), to);
    std::fill_n(to, first + count - within(signal.count), Sample{});
}

template <class Sample>
void store(const job& work, int64_t index, Sample value)
{
    static_cast<Sample*>(work.out)[index] =
        work.addend ? value + static_cast<const Sample*>(work.addend)[index] : value;
}

template <class Sample, class Tap>
class direct_sum : public convolution
{
public:
    direct_sum(const Tap* taps, size_t count)
        : d_reversed(std::reverse_iterator(taps + count), std::reverse_iterator(taps)),
          d_window(count)
    {}

    void run(const job& work, native_queue /*queue*/) override
    {
        const auto taps = static_cast<int64_t>(d_reversed.size());
        for (int64_t m = 0; m < work.count; ++m) {
            const int64_t oldest = work.start + m * work.decimation - (taps - 1);
            const Sample* window = static_cast<const Sample*>(work.signal.now) + oldest;
            if (oldest < 0) {
                gather(work.signal, oldest, taps, d_window.data());
                window = d_window.data();
            }
            store(work, m, dot(window));
        }
    }

private:
    Sample dot(const Sample* window) const
    {
        Sample sum{};
        if constexpr (std::is_same_v<Sample, float>)
            volk_32f_x2_dot_prod_32f_u(&sum, window, d_reversed.data(),
                                       d_reversed.size());
        else if constexpr (std::is_same_v<Tap, float>)
            volk_32fc_32f_dot_prod_32fc_u(&sum, window, d_reversed.data(),
                                          d_reversed.size());
        else
            volk_32fc_x2_dot_prod_32fc_u(&sum, window, d_reversed.data(),
                                         d_reversed.size());
        return sum;
    }

    volk::vector<Tap> d_reversed;
    volk::vector<Sample> d_window;
};

/// GNU Radio measures its plans and keeps the results on disk. FFTW then uses them for
/// estimated plans too. Beyond this size, measuring takes too long.
constexpr size_t longest_measured = 1 << 18;

template <class Sample>
void measure_plans(size_t size)
{
    const gr::fft::fft<Sample, true> forward(static_cast<int>(size));
    const gr::fft::fft<Sample, false> inverse(static_cast<int>(size));
}

/// An estimated FFTW plan.
class transform
{
public:
    transform(int size, complex* in, complex* out, int direction)
    {
        make([&] {
            return fftwf_plan_dft_1d(size, raw(in), raw(out), direction, FFTW_ESTIMATE);
        });
    }
    transform(int size, float* in, complex* out, int /*direction*/)
    {
        make([&] { return fftwf_plan_dft_r2c_1d(size, in, raw(out), FFTW_ESTIMATE); });
    }
    transform(int size, complex* in, float* out, int /*direction*/)
    {
        make([&] { return fftwf_plan_dft_c2r_1d(size, raw(in), out, FFTW_ESTIMATE); });
    }

    void operator()() const { fftwf_execute(d_plan.get()); }

private:
    static fftwf_complex* raw(complex* values)
    {
        return reinterpret_cast<fftwf_complex*>(values);
    }

    template <class Planner>
    void make(Planner planner)
    {
        const std::lock_guard lock(gr::fft::planner::mutex());
        d_plan.reset(planner(), [](fftwf_plan plan) {
            const std::lock_guard lock(gr::fft::planner::mutex());
            fftwf_destroy_plan(plan);
        });
    }

    std::shared_ptr<fftwf_plan_s> d_plan;
};

template <class Sample>
class overlap_save : public convolution
{
public:
    template <class Tap>
    overlap_save(const Tap* taps, const stage& shape)
        : d_overlap(static_cast<int64_t>(shape.overlap())),
          d_hop(static_cast<int64_t>(shape.hop())), d_time(shape.fft_size),
          d_spectrum(std::is_same_v<Sample, float> ? shape.fft_size / 2 + 1
                                                   : shape.fft_size),
          d_forward(static_cast<int>(shape.fft_size),
                    d_time.data(),
                    d_spectrum.data(),
                    FFTW_FORWARD),
          d_inverse(static_cast<int>(shape.fft_size),
                    d_spectrum.data(),
                    d_time.data(),
                    FFTW_BACKWARD)
    {
        std::transform(taps, taps + shape.taps, d_time.begin(),
                       [&](Tap tap) { return tap / static_cast<float>(shape.fft_size); });
        d_forward();
        d_response = d_spectrum;
    }

    void run(const job& work, native_queue /*queue*/) override
    {
        for (int64_t m = 0; m < work.count;) {
            gather(work.signal, work.start + m * work.decimation - d_overlap,
                   d_overlap + d_hop, d_time.data());
            d_forward();
            volk_32fc_x2_multiply_32fc(d_spectrum.data(), d_spectrum.data(),
                                       d_response.data(), d_spectrum.size());
            d_inverse();
            const int64_t count =
                std::min((d_hop - 1) / work.decimation + 1, work.count - m);
            for (int64_t i = 0; i < count; ++i)
                store(work, m + i, d_time[d_overlap + i * work.decimation]);
            m += count;
        }
    }

private:
    int64_t d_overlap;
    int64_t d_hop;
    volk::vector<Sample> d_time;
    volk::vector<complex> d_spectrum;
    volk::vector<complex> d_response;
    transform d_forward;
    transform d_inverse;
};

} // namespace

std::unique_ptr<engine> make_cpu_engine(const spec& filter)
{
    const auto layout = make_plan(filter, cpu_profile());
    const stage& bulk = layout.whole.front();
    const size_t grain = bulk.fft_size > 0 && filter.partition == 0
                             ? (bulk.hop() - 1) / filter.decimation + 1
                             : 1;
    if (bulk.fft_size > 0 && bulk.fft_size <= longest_measured && filter.partition == 0)
        filter.complex_signal ? measure_plans<complex>(bulk.fft_size)
                              : measure_plans<float>(bulk.fft_size);
    return make_engine(filter, layout, grain, host_memory(), [&](const stage& part) {
        return with_types<complex>(
            filter, [&](auto sample, auto tap) -> std::unique_ptr<convolution> {
                using Sample = decltype(sample);
                using Tap = decltype(tap);
                const Tap* taps = filter.taps_as<Tap>() + part.first_tap;
                if (part.fft_size == 0)
                    return std::make_unique<direct_sum<Sample, Tap>>(taps, part.taps);
                return std::make_unique<overlap_save<Sample>>(taps, part);
            });
    });
}

} // namespace gr::cudsp::fir
