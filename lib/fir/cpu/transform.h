// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/fft/fft.h>

#include <fftw3.h>

#include <memory>
#include <set>

namespace gr::cudsp::fir {

/// An FFTW plan between two arrays. It is estimated, as measuring all of a ladder's sizes
/// would take minutes, but FFTW uses what has been measured before.
class transform
{
public:
    template <class In, class Out>
    transform(size_t points, In* in, Out* out, int direction)
    {
        const auto size = static_cast<int>(points);
        const auto raw = [](gr_complex* values) {
            return reinterpret_cast<fftwf_complex*>(values);
        };
        const std::lock_guard lock(gr::fft::planner::mutex());
        if constexpr (std::is_same_v<In, float>)
            d_plan.reset(fftwf_plan_dft_r2c_1d(size, in, raw(out), FFTW_ESTIMATE));
        else if constexpr (std::is_same_v<Out, float>)
            d_plan.reset(fftwf_plan_dft_c2r_1d(size, raw(in), out, FFTW_ESTIMATE));
        else
            d_plan.reset(
                fftwf_plan_dft_1d(size, raw(in), raw(out), direction, FFTW_ESTIMATE));
    }

    void operator()() const { fftwf_execute(d_plan.get()); }

    /// Has GNU Radio measure plans of this size, which it keeps on disk.
    template <class Sample>
    static void measure(size_t points)
    {
        static std::mutex mutex;
        static std::set<size_t> measured;
        const std::lock_guard lock(mutex);
        if (!measured.insert(points).second)
            return;
        const gr::fft::fft<Sample, true> forward(static_cast<int>(points));
        const gr::fft::fft<Sample, false> inverse(static_cast<int>(points));
    }

private:
    static void destroy(fftwf_plan plan)
    {
        const std::lock_guard lock(gr::fft::planner::mutex());
        fftwf_destroy_plan(plan);
    }

    std::unique_ptr<fftwf_plan_s, void (*)(fftwf_plan)> d_plan{nullptr, destroy};
};

} // namespace gr::cudsp::fir
