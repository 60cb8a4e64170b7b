// SPDX-License-Identifier: GPL-3.0-or-later
// The FFT family's workloads.
#include "convolve/spec.h"
#include "spectrum/spec.h"
#include "workloads.h"
#if CUDSP_WITH_CUDA
#include "cuda/fft_plans.h"
#endif

#include <gnuradio/cudsp/fft.h>
#include <gnuradio/cudsp/fft_convolve.h>
#include <gnuradio/cudsp/power_spectrum.h>
#include <gnuradio/fft/fft_v.h>
#include <gnuradio/fft/window.h>

#include <numbers>
#include <numeric>

namespace gr::cudsp::bench {
namespace {

/// One bin of the transform of the samples from `first` on. The window may be longer.
exact bin_of(const samples& input,
             int64_t first,
             const std::vector<float>& window,
             size_t size,
             size_t bin)
{
    const exact step = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(bin) /
                                           static_cast<double>(size));
    exact turn = 1;
    exact sum = 0;
    for (size_t n = 0; n < std::max(size, window.size()); ++n, turn *= step)
        sum += input[first + static_cast<int64_t>(n)] * turn *
               (window.empty() ? 1 : double{window[n]});
    return sum;
}

template <class T>
void use_convolver(workload& job,
                   const convolve::layout& layout,
                   const std::vector<int>& shape,
                   const std::vector<int>& kernel_shape,
                   const std::vector<float>& values)
{
    const auto* first = reinterpret_cast<const T*>(values.data());
    const std::vector<T> kernel(first, first + convolve::points_in(layout.kernel));
    job.make_engine = [=, bytes = job.in_size()](size_t items) {
        convolve::spec<T> sized{layout, kernel};
        sized.shape.call_bytes = items * bytes;
        return gpu_engine(sized);
    };
    job.ours = [=] {
        return chain{fft_convolve_blk<T>::make(shape, kernel, kernel_shape)};
    };
}

} // namespace

workload transform(size_t size, bool windowed, fft::types kind)
{
    const auto points = static_cast<int>(size);
    const auto window = windowed ? gr::fft::window::hann(points) : std::vector<float>{};
    const bool half = kind == fft::types::half_spectrum;
    workload job;
    job.in = half || kind == fft::types::from_real ? sample::real : sample::complex;
    job.doubles = kind == fft::types::complex_double;
    job.in_length = size;
    job.out_length = half ? size / 2 + 1 : size;
    job.probes = std::clamp<size_t>((size_t{1} << 24) / size, 4, 100);
    job.make_engine = [=](size_t items) {
        return gpu_engine(fft::spec{
            size, kind, true, windowed, {window.begin(), window.end()}, 1, items});
    };
    job.ours = [=]() -> chain {
        if (kind == fft::types::complex)
            return {fft_vcc::make(points, true, window, windowed)};
        if (kind == fft::types::from_real)
            return {fft_vfc::make(points, true, window, windowed)};
        return {rfft_vfc::make(points, window)};
    };
    if (kind == fft::types::complex &&
        size <= 65536) // Stock plans larger sizes for long.
        job.stock = [=] {
            return chain{
                gr::fft::fft_v<gr_complex, true>::make(points, window, windowed)};
        };
    job.expected = [=, input = job.input(), bins = job.out_length](size_t index) {
        return bin_of(input, static_cast<int64_t>(index / bins * size), window, size,
                      (index % bins + (windowed ? (size + 1) / 2 : 0)) % size);
    };
    return job;
}

workload bare_transform(size_t size)
{
    auto job = transform(size, false);
    job.stock = nullptr;
#if CUDSP_WITH_CUDA
    struct bare_engine : engine {
        bare_engine(const fourier& kind, size_t items)
            : plan(kind, items), area(plan.work_bytes)
        {
            plan.set_work_area(area.get());
        }
        void run(const batch& work, native_queue queue) override
        {
            plan.run(work.inputs[0], work.outputs[0], queue);
        }
        cuda::fft_plan plan;
        cuda::array<std::byte> area;
    };
    job.make_engine = [size](size_t items) {
        return std::make_unique<bare_engine>(fourier{{static_cast<int>(size)}}, items);
    };
#endif
    return job;
}

workload power_spectrum(size_t size, size_t averages, size_t folds)
{
    spectrum::spec analysis{size, false,
                            gr::fft::window::hann(static_cast<int>(size * folds)), size,
                            averages};
    analysis.shift = true;
    analysis.scale = std::pow(
        std::accumulate(analysis.window.begin(), analysis.window.end(), 0.0), -2);
    workload job;
    job.out = sample::real;
    job.out_length = size;
    job.rate = analysis.rate();
    job.probes = 20;
    job.make_engine = [=](size_t items) {
        auto sized = analysis;
        sized.call_size = items;
        return gpu_engine(sized);
    };
    job.ours = [=] {
        return chain{power_spectrum_cf::make(static_cast<int>(size), analysis.window,
                                             {static_cast<int>(averages)})};
    };
    job.expected = [=, input = job.input()](size_t index) {
        double sum = 0;
        for (size_t frame = 0; frame < averages; ++frame)
            sum += norm(bin_of(
                input, static_cast<int64_t>((index / size * averages + frame) * size),
                analysis.window, size, (index + (size + 1) / 2) % size));
        return sum * analysis.scale / static_cast<double>(averages);
    };
    return job;
}

workload
frames(const std::vector<int>& shape, const std::vector<int>& kernel, sample kind)
{
    convolve::layout layout;
    std::copy(shape.rbegin(), shape.rend(), layout.frame.rbegin());
    std::copy(kernel.rbegin(), kernel.rend(), layout.kernel.rbegin());
    const auto values = random_taps(2 * convolve::points_in(layout.kernel));
    workload job;
    job.in = job.out = kind;
    job.in_length = convolve::points_in(layout.frame);
    job.out_length = convolve::points_in(layout.output());
    kind == sample::real ? use_convolver<float>(job, layout, shape, kernel, values)
                         : use_convolver<gr_complex>(job, layout, shape, kernel, values);
    job.expected = [=, input = job.input(), out = layout.output()](int64_t index) {
        exact sum = 0;
        for (int64_t tap = 0; tap < static_cast<int64_t>(values.size() / 2); ++tap) {
            // Peels the axes off both indices, from the last.
            int64_t rest = index, lags = tap, from = 0, stride = 1;
            bool inside = true;
            for (int axis = convolve::axes - 1; axis >= 0; --axis) {
                const int64_t at = rest % out[axis] - lags % layout.kernel[axis];
                inside = inside && at >= 0 && at < layout.frame[axis];
                from += at * stride;
                stride *= layout.frame[axis];
                rest /= out[axis];
                lags /= layout.kernel[axis];
            }
            if (inside)
                sum += input[rest * stride + from] * samples{values.data(), kind}[tap];
        }
        return sum;
    };
    return job;
}

} // namespace gr::cudsp::bench
