// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/fft_plans.h"
#include "cuda/launch.h"
#include "device/samples.cuh"
#include "engine/arithmetic.h"
#include "fft/spec.h"

#include <cmath>

namespace gr::cudsp::fft {
namespace {

constexpr int threads = 256;
constexpr int per_thread = 4;

/// Weighs each item, and rotates it so that point `first` comes first.
__global__ void __launch_bounds__(threads) weigh(const float2* in,
                                                 float2* out,
                                                 size_t points,
                                                 const float2* weights,
                                                 int size,
                                                 int first)
{
    size_t at = block_index() * threads * per_thread + thread_index();
    int point = static_cast<int>(at % size);
#pragma unroll
    for (int i = 0; i < per_thread; ++i, at += threads, point = (point + threads) % size)
        if (at < points) {
            const int source = point + first - (point + first < size ? 0 : size);
            out[at] = in[at - point + source] * weights[source];
        }
}

/// The window. Going forward it carries the shift too, as a ramp of phase.
std::vector<float2> input_weights(const spec& transform)
{
    std::vector<float2> weights(transform.size);
    const size_t turns = transform.forward ? transform.centre() : 0;
    for (size_t i = 0; i < transform.size; ++i) {
        const double gain = transform.window.empty() ? 1 : transform.window[i];
        const size_t phase = i * turns % transform.size;
        const double angle =
            2 * M_PI * static_cast<double>(phase) / static_cast<double>(transform.size);
        weights[i] = {
            static_cast<float>(gain * std::cos(angle)),
            2 * phase == transform.size ? 0 : static_cast<float>(gain * std::sin(angle))};
    }
    return weights;
}

class gpu_engine : public engine
{
public:
    explicit gpu_engine(const spec& transform)
        : d_size(transform.size), d_first(transform.forward ? 0 : transform.centre()),
          d_forward(transform.forward), d_plans(transform.size, transform.usual_batch)
    {
        if (transform.shift || !transform.window.empty())
            d_weights = cuda::array<float2>(input_weights(transform));
    }

    void run(const batch& work, native_queue queue) override
    {
        const auto* in = static_cast<const float2*>(work.inputs[0]);
        auto* out = static_cast<float2*>(work.outputs[0]);
        if (d_weights.get()) {
            const size_t points = work.produced * d_size;
            cuda::launch(weigh, ceil_div(points, size_t{threads} * per_thread), threads,
                         queue, in, out, points, d_weights.get(),
                         static_cast<int>(d_size), static_cast<int>(d_first));
            in = out;
        }
        d_plans.run(in, out, work.produced, d_forward, queue);
    }

private:
    size_t d_size;
    size_t d_first;
    bool d_forward;
    cuda::fft_plans d_plans;
    cuda::array<float2> d_weights;
};

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& transform)
{
    return std::make_unique<gpu_engine>(transform);
}

} // namespace gr::cudsp::fft
