// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/gpu/overlap_save.cuh"

#include "cuda/launch.h"
#include "engine/arithmetic.h"
#include "fir/gpu/methods.h"

#include <algorithm>
#include <numeric>

namespace gr::cudsp::fir {
namespace {

using namespace overlap_save;

/// Transforms pass through scratch memory a call's worth at a time, within these bounds
/// in points. Each pass ends with the card half idle, so long calls want long passes.
constexpr size_t least_scratch = size_t{1} << 22;
constexpr size_t most_scratch = size_t{1} << 25;

/// What the stages of one engine share.
struct workspace {
    cuda::array<tile::twiddles> twiddles;
    cuda::array<float2> scratch;
    size_t scratch_points;
};

/// Whether one block of threads takes a whole transform.
bool in_one_block(const stage& shape)
{
    return shape.fft_size <= size_t{2} * tile::points;
}

/// Calls `use` with the bits of a transform's columns as a constant.
void with_column_bits(int bits, auto use)
{
    cuda::with_one_of<4, 6, 8, 9, 10>(bits, use);
}

size_t scratch_needed(const spec& filter, const stage& shape)
{
    const size_t usual_scratch =
        std::clamp(filter.call_size, least_scratch, most_scratch);
    if (filter.channels_apart())
        return in_one_block(shape) ? 0 : std::max(usual_scratch, shape.fft_size);
    return std::max(usual_scratch,
                    (filter.inputs + (in_one_block(shape) ? 0 : 1)) * shape.fft_size);
}

template <class In, class Tap>
class fast_convolution : public convolution
{
public:
    fast_convolution(const spec& filter, const stage& shape, const workspace& shared)
        : d_shape(shape), d_shared(shared), d_apart(filter.channels_apart()),
          d_inputs(static_cast<int>(filter.inputs)),
          d_lanes(static_cast<int>(filter.outputs * filter.interpolation)),
          d_transforms{shared.twiddles.get(), nullptr,
                       ceil_log2(shape.fft_size) - tile::bits},
          d_spectra(filter.paths.size() * filter.interpolation * shape.fft_size)
    {
        if (!in_one_block(shape))
            d_column_twiddles = tile::twiddles_for(columns_of(d_transforms.bits));
        d_transforms.column_twiddles = d_column_twiddles.get();
        std::vector<int> first_path{0};
        std::vector<int> input_of;
        std::vector<Tap> all_taps;
        for (size_t lane = 0; lane < static_cast<size_t>(d_lanes); ++lane) {
            for (const auto& each : filter.paths)
                if (each.output == lane / filter.interpolation) {
                    const auto taps =
                        shape.taps_of<Tap>(filter, each, lane % filter.interpolation);
                    all_taps.insert(all_taps.end(), taps.begin(), taps.end());
                    input_of.push_back(static_cast<int>(each.input));
                }
            first_path.push_back(static_cast<int>(input_of.size()));
        }
        d_first_path = cuda::array<int>(first_path);
        d_input_of = cuda::array<int>(input_of);
        learn(all_taps, static_cast<int>(input_of.size()));
    }

    void run(const job& work, native_queue queue) override
    {
        const auto hop = static_cast<int>(d_shape.hop());
        const int64_t step_time = int64_t{step()} * work.interpolation;
        const segments cut{work,
                           static_cast<int>(d_shape.overlap()),
                           hop,
                           step(),
                           step_time / work.decimation,
                           static_cast<unsigned>(step_time % work.decimation),
                           0,
                           0,
                           d_lanes,
                           d_ahead};
        const auto count =
            ceil_div<int64_t>(work.span(), std::is_same_v<Out, float> ? 2 * hop : hop);
        d_apart ? convolve_apart(cut, count * d_lanes, queue)
                : convolve_mixed(cut, count, queue);
    }

private:
    using Out = product_t<In, Tap>;

    /// Between the points that a thread loads.
    int step() const
    {
        return tile::threads << (in_one_block(d_shape) ? 0 : d_transforms.bits);
    }

    dim3 grid(int64_t pieces) const
    {
        return in_one_block(d_shape) ? dim3(pieces)
                                     : dim3(1 << d_transforms.bits, pieces);
    }

    template <class Kernel, class... Arguments>
    void launch(Kernel kernel,
                int64_t pieces,
                native_queue queue,
                Arguments... arguments) const
    {
        cuda::launch(kernel, grid(pieces), tile::threads, queue, arguments...,
                     d_transforms);
    }

    int64_t pieces_in_scratch() const
    {
        return static_cast<int64_t>(d_shared.scratch_points / d_shape.fft_size);
    }

    /// Takes the spectra of the taps, with the inverse transform's scale.
    void learn(std::vector<Tap>& taps, int count)
    {
        auto* parts = reinterpret_cast<float*>(taps.data());
        for (size_t i = 0; i < taps.size() * sizeof(Tap) / sizeof(float); ++i)
            parts[i] /= static_cast<float>(d_shape.fft_size);
        const cuda::array<Tap> on_device(taps);
        segments cut{};
        cut.work.signal = {{},
                           0,
                           {on_device.get(), d_shape.taps * sizeof(Tap)},
                           static_cast<int64_t>(d_shape.taps)};
        cut.step = step();
        cut.lanes = count;
        if (count > 0)
            analyse<Tap, float2>(cut, count, d_spectra.get(), cuda::setup_queue());
        cuda::finish(cuda::setup_queue());
    }

    template <class From, class To>
    void start_columns(const segments& cut,
                       int64_t pieces,
                       float2* matrices,
                       native_queue queue)
    {
        with_column_bits(d_transforms.bits, [&]<int Bits>() {
            launch(columns_forward<From, To, Bits>, pieces, queue, cut, matrices);
        });
    }

    void finish_columns(const segments& cut,
                        int64_t pieces,
                        float2* matrices,
                        native_queue queue)
    {
        with_column_bits(d_transforms.bits, [&]<int Bits>() {
            launch(columns_inverse<Out, Bits>, pieces, queue, cut, matrices);
        });
    }

    template <class From, class To>
    void analyse(const segments& cut, int64_t pieces, float2* spectra, native_queue queue)
    {
        if (d_transforms.bits == 0)
            return launch(analyse_tiles<From, To>, pieces, queue, cut, spectra);
        if (d_transforms.bits == 1)
            return launch(analyse_pairs<From, To>, pieces, queue, cut, spectra);
        start_columns<From, To>(cut, pieces, spectra, queue);
        launch(transform_rows<false>, pieces, queue, cut, spectra, nullptr);
    }

    void convolve_apart(segments cut, int64_t pieces, native_queue queue)
    {
        if (d_transforms.bits == 0)
            return launch(convolve_tiles<In, Out>, pieces, queue, cut, d_spectra.get());
        if (d_transforms.bits == 1)
            return launch(convolve_pairs<In, Out>, pieces, queue, cut, d_spectra.get());
        float2* matrices = d_shared.scratch.get();
        for (; cut.first_piece < pieces; cut.first_piece += pieces_in_scratch()) {
            const int64_t now = std::min(pieces_in_scratch(), pieces - cut.first_piece);
            start_columns<In, Out>(cut, now, matrices, queue);
            launch(transform_rows<true>, now, queue, cut, matrices, d_spectra.get());
            finish_columns(cut, now, matrices, queue);
        }
    }

    /// The scratch memory holds the inputs' spectra, then the matrices of some outputs.
    void convolve_mixed(segments cut, int64_t count, native_queue queue)
    {
        const bool one_row = d_transforms.bits == 0;
        const auto group = static_cast<int>(
            one_row ? d_lanes
                    : std::min<int64_t>(d_lanes, pieces_in_scratch() - d_inputs));
        const int64_t at_once = pieces_in_scratch() / (d_inputs + (one_row ? 0 : group));
        float2* spectra = d_shared.scratch.get();
        float2* matrices = spectra + at_once * d_inputs * d_shape.fft_size;
        const responses taps{d_spectra.get(), d_first_path.get(), d_input_of.get(),
                             d_inputs};

        for (int64_t first = 0; first < count; first += at_once) {
            const auto pieces_on = [&](int first_lane, int lanes) {
                cut.first_piece = first * lanes;
                cut.first_lane = first_lane;
                cut.lanes = lanes;
                return std::min(at_once, count - first) * lanes;
            };
            const int64_t inputs = pieces_on(0, d_inputs);
            analyse<In, Out>(cut, inputs, spectra, queue);
            for (int lane = 0; lane < d_lanes; lane += group) {
                const int64_t pieces = pieces_on(lane, std::min(group, d_lanes - lane));
                if (one_row) {
                    launch(mix_tiles<Out>, pieces, queue, cut, spectra, taps);
                } else {
                    launch(mix_rows, pieces, queue, cut, spectra, taps, matrices);
                    finish_columns(cut, pieces, matrices, queue);
                }
            }
        }
    }

    int d_ahead = cuda::prefetch_distance<In>();
    stage d_shape;
    workspace d_shared;
    bool d_apart;
    int d_inputs;
    int d_lanes;
    transforms d_transforms;
    cuda::array<tile::twiddles> d_column_twiddles;
    cuda::array<float2> d_spectra;
    cuda::array<int> d_first_path;
    cuda::array<int> d_input_of;
};

} // namespace

convolution_maker overlap_save_maker(const spec& filter, const plan& layout)
{
    stages all = layout.whole;
    for (const auto& each : layout.ladder)
        for (const auto* parts : {&each.head, &each.tail})
            all.insert(all.end(), parts->begin(), parts->end());
    size_t points = 0;
    for (const auto& part : all)
        if (part.how == method::overlap_save)
            points = std::max(points, scratch_needed(filter, part));

    const workspace shared{tile::twiddles_for(columns_of(tile::bits)),
                           cuda::array<float2>(points), points};
    return [&filter, shared](const stage& part) {
        return make_typed<fast_convolution, float2>(filter, part, shared);
    };
}

} // namespace gr::cudsp::fir
