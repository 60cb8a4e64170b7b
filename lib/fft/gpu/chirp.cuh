// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/launch.h"
#include "device/tile_fft.cuh"
#include "engine/arithmetic.h"
#include "fft/chirp.h"

/// Sizes with a large prime factor, whose chirp form fits a tile.
namespace gr::cudsp::fft {

struct chirp_job {
    uint32_t items;
    uint32_t size;
    const tile::twiddles* twiddles;
    const float2* before;
    const float2* response;
    const float2* after;
};

template <class In, int Bits>
CUDSP_TILE_KERNEL transform_chirps(const In* in, float2* out, chirp_job work)
{
    constexpr int slots =
        (1 << Bits) / tile::threads; // Of a row; the later half is padding.
    constexpr auto shape = tile::axes{}.with(0, Bits);
    const auto each_point = [&](auto use) {
#pragma unroll
        for (int slot = 0; slot < tile::held; ++slot) {
            const uint32_t item = blockIdx.x * (tile::held / slots) + slot / slots;
            const uint32_t point = threadIdx.x + slot % slots * tile::threads;
            if (slot % slots < slots / 2 && item < work.items && point < work.size)
                use(slot, item * work.size + point, point);
        }
    };
    tile::values v = {};
    each_point([&](int slot, uint32_t at, uint32_t) { v[slot] = as_complex(in[at]); });
    each_point([&](int slot, uint32_t, uint32_t point) {
        v[slot] = v[slot] * work.before[point];
    });
    tile::forward(v, shape, work.twiddles);
#pragma unroll
    for (int slot = 0; slot < tile::held; ++slot)
        v[slot] = v[slot] * work.response[threadIdx.x + slot * tile::threads];
    tile::inverse(v, shape, work.twiddles);
    each_point([&](int slot, uint32_t, uint32_t point) {
        v[slot] = v[slot] * work.after[point];
    });
    each_point([&](int slot, uint32_t at, uint32_t) { out[at] = v[slot]; });
}

template <class In>
class chirp_engine : public engine
{
public:
    static bool suits(size_t size)
    {
        return 2 * size <= tile::points && chirp::suits(size);
    }

    explicit chirp_engine(const chirp& form)
        : d_bits(form.bits), d_size(form.before.size()),
          d_twiddles(tile::twiddles_for(tile::axes{}.with(0, d_bits))),
          d_before(form.before), d_response(as_held(form)), d_after(form.after)
    {}

    void run(const batch& work, native_queue queue) override
    {
        const auto raw = [](const table& values) {
            return reinterpret_cast<const float2*>(values.get());
        };
        const chirp_job job{static_cast<uint32_t>(work.produced),
                            d_size,
                            d_twiddles.get(),
                            raw(d_before),
                            raw(d_response),
                            raw(d_after)};
        cuda::with_constant<9, tile::bits>(d_bits, [&]<int Bits>() {
            cuda::launch(transform_chirps<In, Bits>,
                         ceil_div<uint32_t>(job.items, tile::points >> d_bits),
                         tile::threads, queue, static_cast<const In*>(work.inputs[0]),
                         static_cast<float2*>(work.outputs[0]), job);
        });
    }

    counts largest_batch() const override
    {
        return {most_points / d_size, most_points / d_size};
    }

private:
    using table = cuda::array<complex_of<float>>;

    /// By register, then thread, as the transform leaves a tile.
    static std::vector<complex_of<float>> as_held(const chirp& form)
    {
        std::vector<complex_of<float>> held;
        for (int i = 0; i < tile::points; ++i) {
            const int position = i % tile::threads * tile::held + i / tile::threads;
            int frequency = 0;
            for (int bit = 0; bit < form.bits; ++bit)
                frequency = frequency << 1 | (position >> bit & 1);
            held.push_back(form.response[frequency]);
        }
        return held;
    }

    int d_bits;
    uint32_t d_size;
    cuda::array<tile::twiddles> d_twiddles;
    table d_before;
    table d_response;
    table d_after;
};

} // namespace gr::cudsp::fft
