// SPDX-License-Identifier: GPL-3.0-or-later
#include "device/backend.cuh"
#include "device/tile_fft.cuh"
#include "spectrum/engines.h"

namespace gr::cudsp::spectrum {
namespace {

/// Enough tiles to fill a large card. More would shorten the slices, whose ends are slow.
constexpr size_t busy_points = size_t{512} * tile::points;

/// Each row of a tile is a slice, and one thread looks each up.
constexpr int least_bits = 4;

/// Each frame is read once. Its power is summed in registers, in the order that the
/// transform leaves it in.
template <class Sample, int Bits>
__global__ void __launch_bounds__(tile::threads, 3)
    sum_tiles(frames input,
              const __grid_constant__ averaging sums,
              const tile::twiddles* twiddles)
{
    constexpr int size = 1 << Bits;
    struct alignas(8) row {
        int start;
        int frames;
    };
    __shared__ row rows[tile::points / size];
    const uint32_t first_slice = blockIdx.x * (tile::points / size);
    if (thread_index() < tile::points / size) {
        const slice own = sums.slice_at(first_slice + threadIdx.x);
        rows[thread_index()] = {input.start_of(own.first),
                                static_cast<int>(own.end - own.first)};
    }
    __syncthreads();

    // A register's place is the thread's plus a constant.
    const int own_point = thread_index() % tile::threads % size;
    const auto row_of = [](int slot) {
        return thread_index() % tile::threads / size + slot * tile::threads / size;
    };
    const auto step_of = [](int slot) { return slot * tile::threads % size; };
    const Sample* now = input.signal.now.channel<const Sample>(0);

    float powers[tile::held] = {};
    const int turns =
        size == tile::points ? rows[0].frames : static_cast<int>(sums.slice_length);
    for (int turn = 0; turn < turns; ++turn) {
        tile::values v = {};
        for (int fold = 0; fold < input.folds * size; fold += size) {
            const int advance = static_cast<int>(turn * input.hop) + fold;
            const float* window = input.window + fold + own_point;
            const auto add = [&](auto sample_at) {
#pragma unroll
                for (int i = 0; i < tile::held; ++i) {
                    const row in = rows[row_of(i)];
                    const Sample sample = size == tile::points || turn < in.frames
                                              ? sample_at(in.start + advance, step_of(i))
                                              : Sample{};
                    v[i] = multiply_add(window[step_of(i)], as_complex(sample), v[i]);
                }
            };
            if (rows[0].start >= 0)
                add([&](int start, int step) {
                    // Each form is the shorter one for its rows.
                    return size > tile::threads
                               ? (now + static_cast<unsigned>(start + own_point))[step]
                               : (now + own_point)[start];
                });
            else
                add([&](int start, int step) {
                    return input.signal.at<Sample>(start + own_point + step);
                });
        }
        // Each thread asks for 16 of the next frames' newest samples.
        const int ahead = thread_index() * tile::held;
        if (const row in = rows[ahead / size]; turn + 1 < in.frames && in.start >= 0)
            prefetch(now + in.start + (turn + 1) * input.hop + (input.folds - 1) * size +
                     ahead % size);
        __syncthreads();
        tile::forward(v, tile::axes{}.with(0, Bits), twiddles);
        if (sums.peak_hold) {
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                powers[i] = sums.combine(powers[i], v[i].x * v[i].x + v[i].y * v[i].y);
        } else {
#pragma unroll
            for (int i = 0; i < tile::held; ++i)
                powers[i] = fmaf(v[i].x, v[i].x, fmaf(v[i].y, v[i].y, powers[i]));
        }
    }

    tile::to_natural_order(powers, Bits);
#pragma unroll
    for (int i = 0; i < tile::held; ++i) {
        const uint32_t index = first_slice + row_of(i);
        if (const uint32_t bin = own_point + step_of(i);
            index < sums.slice_count && bin < sums.bins.value())
            sums.deliver(index, sums.slice_at(index), bin, powers[i]);
    }
}

/// For powers of two that fit a tile.
template <class Sample>
class tile_engine : public averaging_engine<cuda::backend>
{
public:
    explicit tile_engine(const spec& analysis)
        : averaging_engine(analysis, 2 * analysis.call_size, busy_points),
          d_bits(ceil_log2(analysis.size)),
          d_twiddles(tile::twiddles_for(tile::axes{}.with(0, d_bits)))
    {
        method = "fused tiles";
    }

private:
    void
    sum_frames(const frames& input, const averaging& sums, native_queue queue) override
    {
        cuda::with_constant<least_bits, tile::bits>(d_bits, [&]<int Bits>() {
            cuda::launch(sum_tiles<Sample, Bits>,
                         ceil_div<uint32_t>(sums.slice_count, tile::points >> d_bits),
                         tile::threads, queue, input, sums, d_twiddles.get());
        });
    }

    int d_bits;
    cuda::array<tile::twiddles> d_twiddles;
};

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& analysis)
{
    if (!tile::holds_rows_of(analysis.size) || analysis.size < 1 << least_bits)
        return make_library_engine<cuda::backend>(analysis, busy_points);
    if (analysis.real)
        return std::make_unique<tile_engine<float>>(analysis);
    return std::make_unique<tile_engine<float2>>(analysis);
}

} // namespace gr::cudsp::spectrum
