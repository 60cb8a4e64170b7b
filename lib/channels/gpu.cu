// SPDX-License-Identifier: GPL-3.0-or-later
#include "channels/channelizer.h"
#include "channels/vector_filter.h"
#include "device/backend.cuh"
#include "device/tile_fft.cuh"

namespace gr::cudsp::channels {
namespace {

constexpr int most_bits = 8;
static_assert(1 << most_bits == tile::threads && long_run == tile::held);

/// A thread's run of sums is one column of 16 of a tile's rows, and so is its share of
/// their transforms.
template <int Bits, int Block>
__global__ void __launch_bounds__(tile::threads, 2)
    channelize_tiles(const __grid_constant__ fold_job job,
                     const tile::twiddles* twiddles,
                     int distance)
{
    const auto own = job.place_of<long_run>(blockIdx.x * tile::threads + threadIdx.x);
    if (const int64_t ahead =
            int64_t{own.output} * job.shape.step + own.element * long_run + distance;
        ahead < job.in.count)
        prefetch(job.in.now.channel<const sample>(0) + ahead);
    fold_job::value sums[long_run] = {};
    job.accumulate<Block, 1 << Bits>(sums, own, [] {});
    tile::values v;
#pragma unroll
    for (int i = 0; i < long_run; ++i)
        v[i] = {sums[i][0].x, sums[i][0].y};
    tile::forward(v, tile::axes{}.with(0, Bits), twiddles);
    tile::to_natural_order(v, Bits);
#pragma unroll
    for (int i = 0; i < long_run; ++i)
        sums[i] = fold_job::value::made([&](int) { return sample{v[i].x, v[i].y}; });
    job.store(sums, own);
}

/// For a power of two of channels, and whole oversampling: one pass.
class tile_stencil : public channel_stencil<cuda::backend>
{
public:
    static bool suits(const channelizer& bank)
    {
        const auto shape = branches_of(bank);
        return tile::holds_rows_of(bank.channels) && bank.channels <= tile::threads &&
               shape.run == long_run && shape.stride == 1 && shape.length <= longest_sum;
    }

    explicit tile_stencil(const channelizer& bank)
        : channel_stencil(bank, false), d_bits(ceil_log2(bank.channels)),
          d_twiddles(tile::twiddles_for(tile::axes{}.with(0, d_bits)))
    {}

private:
    void fold_and_transform(fold_job job, native_queue queue) override
    {
        cuda::with_constant<1, most_bits>(d_bits, [&]<int Bits>() {
            cuda::launch(job.shape.block == 4 ? channelize_tiles<Bits, 4>
                                              : channelize_tiles<Bits, 16>,
                         ceil_div<size_t>(job.shape.tasks_for(job.count), tile::threads),
                         tile::threads, queue, job, d_twiddles.get(), d_ahead);
        });
    }

    int d_ahead = cuda::prefetch_distance<sample>();
    int d_bits;
    cuda::array<tile::twiddles> d_twiddles;
};

} // namespace

std::unique_ptr<engine> make_gpu_engine(const vector_filter& filter)
{
    return make_engine<cuda::backend>(filter);
}

std::unique_ptr<engine> make_gpu_engine(const channelizer& bank)
{
    using result = channel_engine<cuda::backend>;
    if (tile_stencil::suits(bank))
        return described("fused tiles", std::make_unique<result>(
                                            bank, std::make_shared<tile_stencil>(bank)));
    return described(
        "two passes",
        std::make_unique<result>(bank, std::make_shared<two_pass_stencil<cuda::backend>>(
                                           bank, fft::make_gpu_engine)));
}

} // namespace gr::cudsp::channels
