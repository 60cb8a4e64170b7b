// SPDX-License-Identifier: GPL-3.0-or-later
#include "device/backend.cuh"
#include "device/tile_fft.cuh"
#include "fft/engines.h"
#include "fft_callbacks.h"

#include <cufftXt.h>

#include <chrono>

namespace gr::cudsp::fft {
namespace {

struct tile_job {
    size_t points;
    int bits;
    tile::axes shape;
    const tile::twiddles* twiddles;
    const float* weights; ///< Repeated to a tile's length.
    float imaginary_sign; ///< The inverse is the conjugate's transform, conjugated.
    float odd_bin_sign;   ///< An inverse shift.
};

template <class In>
CUDSP_TILE_KERNEL transform_tiles(const In* in, float2* out, tile_job work)
{
    const size_t first = block_index() * tile::points;
    const auto left =
        static_cast<int>(min(work.points - first, size_t{tile::points})) - thread_index();
    in += first + thread_index();
    out += first + thread_index();
    tile::values v = {};
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        if (i * tile::threads < left)
            v[i] = as_complex(in[i * tile::threads]);
#pragma unroll
    for (int i = 0; i < tile::held; ++i) {
        const float weight = work.weights[thread_index() + i * tile::threads];
        v[i] = {v[i].x * weight, v[i].y * weight * work.imaginary_sign};
    }
    tile::forward(v, work.shape, work.twiddles);
    tile::to_natural_order(v, work.bits);
    const float sign = thread_index() % 2 == 0 ? 1 : work.odd_bin_sign;
#pragma unroll
    for (int i = 0; i < tile::held; ++i)
        if (i * tile::threads < left)
            out[i * tile::threads] = {v[i].x * sign,
                                      v[i].y * (sign * work.imaginary_sign)};
}

/// For powers of two that fit a tile: one kernel, and no plans.
template <class In>
class tile_engine : public engine
{
public:
    explicit tile_engine(const spec& transform)
    {
        const int bits = ceil_log2(transform.size);
        const auto shape = tile::axes{}.with(0, bits);
        auto window = weights_of<float>(transform);
        while (window.size() < tile::points)
            window.push_back(window[window.size() - transform.size]);
        d_weights = cuda::array<float>(window);
        d_twiddles = tile::twiddles_for(shape);
        d_job = {0,
                 bits,
                 shape,
                 d_twiddles.get(),
                 d_weights.get(),
                 transform.forward ? 1.F : -1.F,
                 transform.shift && !transform.forward ? -1.F : 1.F};
    }

    void run(const batch& work, native_queue queue) override
    {
        d_job.points = work.produced << d_job.bits;
        cuda::launch(transform_tiles<In>, ceil_div<size_t>(d_job.points, tile::points),
                     tile::threads, queue, static_cast<const In*>(work.inputs[0]),
                     static_cast<float2*>(work.outputs[0]), d_job);
    }

private:
    cuda::array<float> d_weights;
    cuda::array<tile::twiddles> d_twiddles;
    tile_job d_job{};
};

/// cuFFT, weighing the input as it loads it.
template <class In, class Real>
class fused_engine : public complex_engine<cuda::backend, In, Real>
{
public:
    explicit fused_engine(const spec& transform) : fused_engine::complex_engine(transform)
    {
        if (!this->d_weights || !getenv("K_FUSE"))
            return;
        const auto step = this->d_weights->template between<In, Out>(nullptr, nullptr);
        d_step = decltype(d_step)(&step, 1);
        const auto t0 = std::chrono::steady_clock::now();
        d_fused.emplace(transform.bare(), transform.usual_batch, [&](cufftHandle plan) {
            void* info = d_step.get();
            constexpr bool doubles = std::is_same_v<Real, double>;
            return cufftXtSetJITCallback(
                plan,
                doubles                    ? "load_complex_double"
                : std::is_same_v<In, Real> ? "load_real"
                                           : "load_complex",
                fft_callbacks, sizeof(fft_callbacks),
                doubles ? CUFFT_CB_LD_COMPLEX_DOUBLE : CUFFT_CB_LD_COMPLEX, &info);
        });
        printf("[fused plan %zu x %zu: %.0f ms, work %zu]\n", transform.size,
               transform.usual_batch,
               1e3 * std::chrono::duration<double>(std::chrono::steady_clock::now() - t0)
                         .count(),
               d_fused->work_bytes);
        d_work_area = cuda::array<std::byte>(d_fused->work_bytes);
        d_fused->set_work_area(d_work_area.get());
    }

    void run(const batch& work, native_queue queue) override
    {
        const auto* in = static_cast<const In*>(work.inputs[0]);
        auto* out = static_cast<Out*>(work.outputs[0]);
        size_t left = work.produced;
        for (; d_fused && left >= d_fused->batch &&
               reinterpret_cast<uintptr_t>(in) % sizeof(Out) == 0;
             left -= d_fused->batch) {
            d_fused->run(in, out, queue);
            in += d_fused->batch * this->d_size;
            out += d_fused->batch * this->d_size;
        }
        this->transform(in, out, left, queue);
    }

private:
    using Out = complex_of<Real>;
    cuda::array<weighing<In, Out, Real>> d_step;
    cuda::array<std::byte> d_work_area;
    std::optional<cuda::fft_plan> d_fused;
};

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& transform)
{
    if (tile::holds_rows_of(transform.size)) {
        if (transform.kind == types::complex)
            return std::make_unique<tile_engine<float2>>(transform);
        if (transform.kind == types::from_real)
            return std::make_unique<tile_engine<float>>(transform);
    }
    return make_engine<cuda::backend, fused_engine>(transform);
}

} // namespace gr::cudsp::fft
