// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/fourier.h"

#include <gnuradio/fft/fft.h>

#include <fftw3.h>

#include <memory>
#include <set>

namespace gr::cudsp::cpu {

/// An FFTW plan between two arrays. It is estimated, as measuring large sizes would take
/// minutes, but FFTW uses what has been measured before.
class transform
{
public:
    transform(const fourier& kind, void* in, void* out) : d_doubles(kind.doubles)
    {
        // Unless GNU Radio sets FFTW up first, it refuses and replaces its saved plans.
        if (!d_doubles)
            measure<gr_complex>(1);
        const std::scoped_lock lock(gr::fft::planner::mutex());
        if (d_doubles)
            d_plan = make<double>(kind, in, out, fftw_plan_dft, fftw_plan_dft_r2c,
                                  fftw_plan_dft_c2r, fftw_destroy_plan);
        else
            d_plan = make<float>(kind, in, out, fftwf_plan_dft, fftwf_plan_dft_r2c,
                                 fftwf_plan_dft_c2r, fftwf_destroy_plan);
    }

    void operator()() const
    {
        d_doubles ? fftw_execute(static_cast<fftw_plan>(d_plan.get()))
                  : fftwf_execute(static_cast<fftwf_plan>(d_plan.get()));
    }

    /// Has GNU Radio measure plans of this size, which it keeps on disk.
    template <class Sample>
    static void measure(size_t points)
    {
        static std::mutex mutex;
        static std::set<size_t> measured;
        const std::scoped_lock lock(mutex);
        if (!measured.insert(points).second)
            return;
        const gr::fft::fft<Sample, true> forward(static_cast<int>(points));
        const gr::fft::fft<Sample, false> inverse(static_cast<int>(points));
    }

private:
    template <class Real, class Complex, class FromReal, class ToReal, class Destroy>
    static std::shared_ptr<void> make(const fourier& kind,
                                      void* in,
                                      void* out,
                                      Complex complex,
                                      FromReal from_real,
                                      ToReal to_real,
                                      Destroy destroy)
    {
        const auto pairs = [](void* values) { return static_cast<Real(*)[2]>(values); };
        const auto rank = static_cast<int>(kind.shape.size());
        const int* shape = kind.shape.data();
        return {!kind.real
                    ? complex(rank, shape, pairs(in), pairs(out),
                              kind.forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE)
                : kind.forward ? from_real(rank, shape, static_cast<Real*>(in),
                                           pairs(out), FFTW_ESTIMATE)
                               : to_real(rank, shape, pairs(in), static_cast<Real*>(out),
                                         FFTW_ESTIMATE),
                [destroy](auto plan) {
                    const std::scoped_lock lock(gr::fft::planner::mutex());
                    destroy(plan);
                }};
    }

    bool d_doubles;
    std::shared_ptr<void> d_plan;
};

} // namespace gr::cudsp::cpu
