// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/launch.h"
#include "cuda/memory.h"
#include "engine/arithmetic.h"
#include "fir/overlap_save.cuh"

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

/// Long transforms pass through this many points of scratch memory at a time.
constexpr size_t scratch_points = size_t{1} << 22;

/// What the stages of one engine share.
struct workspace {
    cuda::array<tile::twiddle> twiddles{tile::twiddle_table()};
    cuda::array<float2> scratch;
};

template <class Sample, class Tap>
class direct_sum : public convolution
{
public:
    direct_sum(const Tap* taps, size_t count, size_t decimation)
        : d_slides(decimation == 1 && count <= sliding::max_taps),
          d_count(
              static_cast<int>(d_slides ? round_up<size_t>(count, sliding::run) : count)),
          d_lanes(static_cast<int>(
              std::min({ceil_pow2(decimation), ceil_pow2(count), size_t{warp_size}})))
    {
        std::vector<Tap> padded(taps, taps + count);
        padded.resize(d_count);
        d_taps = cuda::array<Tap>(padded);
    }

    void run(const job& work, native_queue queue) override
    {
        if (d_slides)
            cuda::launch(sliding::kernel<Sample, Tap>,
                         ceil_div<int64_t>(work.count, sliding::tile), sliding::threads,
                         queue, work, d_taps.get(), d_count);
        else
            cuda::launch(gathering::kernel<Sample, Tap>,
                         ceil_div<int64_t>(work.count * d_lanes, gathering::threads),
                         gathering::threads, queue, work, d_taps.get(), d_count, d_lanes);
    }

private:
    bool d_slides;
    int d_count;
    int d_lanes;
    cuda::array<Tap> d_taps;
};

template <class Sample>
class fast_convolution : public convolution
{
public:
    template <class Tap>
    fast_convolution(const Tap* taps, const stage& shape, workspace& shared)
        : d_shape(shape), d_spectrum(shape.fft_size)
    {
        if (shape.fft_size > tile::points && !shared.scratch.get())
            shared.scratch = cuda::array<float2>(scratch_points);
        d_shared = shared;

        const cuda::array<Tap> on_device(taps, shape.taps);
        const signal_view impulse{nullptr, 0, on_device.get(),
                                  static_cast<int64_t>(shape.taps)};
        const segments<Tap> all{
            {impulse, 0, 1, 1, nullptr, nullptr}, 0, static_cast<int>(shape.fft_size)};
        transform(all, true, cuda::setup_queue());
        cuda::finish(cuda::setup_queue());
    }

    void run(const job& work, native_queue queue) override
    {
        transform(segments<Sample>{work, static_cast<int>(d_shape.overlap()),
                                   static_cast<int>(d_shape.hop())},
                  false, queue);
    }

private:
    template <class Input>
    void transform(const segments<Input>& cut, bool learning, native_queue queue)
    {
        const overlap_save::response taps{d_spectrum.get(), d_shared.twiddles.get(),
                                          learning,
                                          1 / static_cast<float>(d_shape.fft_size)};
        const auto count =
            ceil_div<int64_t>(cut.work.span(), cut.hop * cut.per_transform);
        switch (d_shape.fft_size / tile::points) {
        case 1:
            return cuda::launch(overlap_save::one_tile<Input>, count, tile::threads,
                                queue, cut, taps);
        case 1 << 4:
            return by_matrix<4>(cut, count, taps, queue);
        case 1 << 6:
            return by_matrix<6>(cut, count, taps, queue);
        case 1 << 8:
            return by_matrix<8>(cut, count, taps, queue);
        default:
            return by_matrix<10>(cut, count, taps, queue);
        }
    }

    template <int Bits, class Input>
    void by_matrix(const segments<Input>& cut,
                   int64_t count,
                   const overlap_save::response& taps,
                   native_queue queue)
    {
        constexpr int64_t at_once = scratch_points / (tile::points << Bits);
        float2* matrices = d_shared.scratch.get();
        for (int64_t first = 0; first < count; first += at_once) {
            const dim3 grid(1 << Bits, std::min(at_once, count - first));
            cuda::launch(overlap_save::columns_forward<Input, Bits>, grid, tile::threads,
                         queue, cut, first, matrices, taps.twiddles);
            cuda::launch(overlap_save::rows<Bits>, grid, tile::threads, queue, matrices,
                         taps);
            if (!taps.learning)
                cuda::launch(overlap_save::columns_inverse<Input, Bits>, grid,
                             tile::threads, queue, cut, first, matrices, taps.twiddles);
        }
    }

    stage d_shape;
    cuda::array<float2> d_spectrum;
    workspace d_shared;
};

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& filter)
{
    workspace shared;
    const auto make = [&](const stage& part) {
        return with_types<float2>(
            filter, [&](auto sample, auto tap) -> std::unique_ptr<convolution> {
                using Sample = decltype(sample);
                using Tap = decltype(tap);
                const Tap* taps = filter.taps_as<Tap>() + part.first_tap;
                if (part.fft_size == 0)
                    return std::make_unique<direct_sum<Sample, Tap>>(taps, part.taps,
                                                                     filter.decimation);
                return std::make_unique<fast_convolution<Sample>>(taps, part, shared);
            });
    };
    return make_engine(filter, make_plan(filter, gpu_profile()), 1, cuda::device_memory(),
                       make);
}

} // namespace gr::cudsp::fir
