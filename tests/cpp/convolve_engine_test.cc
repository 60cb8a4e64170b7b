// SPDX-License-Identifier: GPL-3.0-or-later
#include "convolve/plan.h"
#include "driver.h"
#include "suite.h"

#include <algorithm>

using namespace gr::cudsp;
using namespace gr::cudsp::test;
using convolve::extent;
using convolve::points_in;

namespace {

/// Calls `visit(index, place)` for each point of an array.
template <class Visit>
void each_point(const extent& shape, Visit visit)
{
    const auto count = static_cast<int>(points_in(shape));
    for (int i = 0; i < count; ++i)
        visit(i, extent{i / shape[2] / shape[1], i / shape[2] % shape[1], i % shape[2]});
}

/// The sums as they are defined, in `Sum`.
template <class Sum, class T>
std::vector<Sum> direct_sums(const convolve::layout& shape,
                             const std::vector<T>& frames,
                             const std::vector<T>& kernels)
{
    const size_t count = frames.size() / points_in(shape.frame);
    const extent out = shape.output();
    std::vector<Sum> sums;
    for (size_t f = 0; f < count; ++f)
        for (size_t k = 0; k < shape.kernels; ++k) {
            if (shape.paired && k != f % shape.frames)
                continue;
            const T* frame = &frames[f * points_in(shape.frame)];
            const T* kernel =
                &kernels[(k + (shape.streamed ? f / shape.frames * shape.kernels : 0)) *
                         points_in(shape.kernel)];
            each_point(out, [&](int, const extent& at) {
                Sum& sum = sums.emplace_back();
                each_point(shape.kernel, [&](int tap, const extent& lag) {
                    int index = 0;
                    for (int axis = 0; axis < convolve::axes; ++axis) {
                        const int from = at[axis] - lag[axis] +
                                         (shape.same ? (shape.kernel[axis] - 1) / 2 : 0);
                        if (from < 0 || from >= shape.frame[axis])
                            return;
                        index = index * shape.frame[axis] + from;
                    }
                    sum += Sum(frame[index]) * Sum(kernel[tap]);
                });
            });
        }
    return sums;
}

template <class T>
test::signal run(const convolve::layout& shape,
                 const std::vector<T>& frames,
                 const std::vector<T>& kernels)
{
    constexpr element kind = element_of<T>();
    driver::shape ports{{{kind, shape.frames * points_in(shape.frame)}},
                        {{kind, shape.outputs() * points_in(shape.output())}}};
    std::vector<test::signal> inputs{{frames.begin(), frames.end()}};
    if (shape.streamed) {
        ports.in.push_back({kind, shape.kernels * points_in(shape.kernel)});
        inputs.emplace_back(kernels.begin(), kernels.end());
    }
    return driver(make_engine(convolve::spec<T>{shape, shape.streamed ? std::vector<T>{}
                                                                      : kernels}),
                  ports)
        .feed_all(inputs, {1, 9})[0];
}

/// `draw(count)` gives the values of frames and kernels.
template <class T, class Draw>
void check(const convolve::layout& shape, size_t items, Draw draw)
{
    const std::vector<T> frames = draw(items * shape.frames * points_in(shape.frame));
    const std::vector<T> kernels =
        draw((shape.streamed ? items : 1) * shape.kernels * points_in(shape.kernel));
    const auto output = run(shape, frames, kernels);
    if constexpr (std::is_integral_v<T>) {
        test::signal right;
        for (const auto sum : direct_sums<__int128_t>(shape, frames, kernels))
            right.emplace_back(static_cast<T>(std::clamp<__int128_t>(
                sum, std::numeric_limits<T>::min(), std::numeric_limits<T>::max())));
        CPPUNIT_ASSERT(output == right);
    } else {
        const bool doubles = sizeof(std::real(T{})) == sizeof(double);
        assert_close("a frame of " + std::to_string(points_in(shape.frame)), output,
                     direct_sums<exact>(shape, frames, kernels), doubles ? -280 : -120);
    }
}

template <class T>
void check(const convolve::layout& shape, size_t items = 4)
{
    check<T>(shape, items, [](size_t count) {
        std::vector<T> values;
        for (const exact value : noise(count, true))
            if constexpr (std::is_integral_v<T>)
                values.push_back(static_cast<T>(std::abs(2 * value.real())));
            else if constexpr (std::is_arithmetic_v<T>)
                values.push_back(static_cast<T>(value.real()));
            else
                values.push_back(T(value));
        return values;
    });
}

} // namespace

TEST(convolve, every_shape_and_mode)
{
    for (const auto& [frame, kernel] : {std::pair<extent, extent>{{1, 1, 1}, {1, 1, 1}},
                                        {{1, 1, 100}, {1, 1, 8}},
                                        {{1, 1, 5}, {1, 1, 40}},
                                        {{1, 1, 9000}, {1, 1, 33}},
                                        {{1, 1, 30}, {1, 1, 4100}},
                                        {{1, 1, 3000}, {1, 1, 7001}},
                                        {{1, 1100, 2}, {1, 1030, 3}},
                                        {{1, 70, 130}, {1, 6, 9}},
                                        {{1, 200, 3}, {1, 11, 1}},
                                        {{1, 4, 5}, {1, 70, 65}},
                                        {{20, 17, 25}, {3, 4, 5}},
                                        {{6, 1, 7}, {2, 3, 1}},
                                        {{3, 2, 4}, {17, 18, 17}}})
        for (const bool same : {false, true}) {
            const convolve::layout shape{frame, kernel, same};
            check<float>(shape, 2);
            check<std::complex<float>>(shape, 2);
            check<double>(shape, 2);
        }
}

TEST(convolve, every_batch_in_every_type)
{
    for (const auto& [frames, kernels, paired] :
         {std::tuple{3, 1, false}, {1, 4, false}, {3, 3, true}, {2, 3, false}})
        for (const bool streamed : {false, true})
            for (const size_t call_bytes : {1, 5000, 1 << 20}) {
                convolve::layout shape{{1, 5, 12}, {1, 2, 3}};
                shape.frames = frames;
                shape.kernels = kernels;
                shape.paired = paired;
                shape.streamed = streamed;
                shape.call_bytes = call_bytes;
#define CUDSP_CHECK(T) check<T>(shape);
                CUDSP_CONVOLVE_TYPES(CUDSP_CHECK)

                shape.kernel = {1, 66, 65}; // Beyond a tile.
                shape.same = true;
                check<float>(shape, 2);
                check<std::complex<float>>(shape, 2);
            }
}

TEST(convolve, integers_are_exact_and_saturate)
{
    std::mt19937 random(1);
    const auto check_type = [&](auto zero) {
        using T = decltype(zero);
        using limits = std::numeric_limits<T>;
        const auto extremes = [&](size_t count) {
            const std::array<T, 5> choices{limits::max(), static_cast<T>(-limits::max()),
                                           limits::min(), 1, 0};
            std::vector<T> values(count);
            std::generate(values.begin(), values.end(),
                          [&] { return choices[random() % 5]; });
            return values;
        };
        check<T>({{1, 1, 300}, {1, 1, 3}}, 3, extremes);
        check<T>({{1, 30, 40}, {1, 7, 9}}, 3, extremes);

        // The largest sums that there can be, cancelling all along the middle.
        check<T>({{1, 1, 100'000}, {1, 1, 200}}, 1, [](size_t count) {
            std::vector<T> values(count, limits::max());
            for (size_t i = 0; count == 200 && i < count; i += 2)
                values[i] = limits::is_signed ? -limits::max() : 0;
            return values;
        });
    };
    check_type(uint8_t{});
    check_type(int16_t{});
    check_type(int32_t{});
}

TEST(convolve, frames_do_not_mix)
{
    convolve::layout shape{{1, 1, 20}, {1, 1, 5}};
    shape.frames = 3;
    std::vector<float> frames(60, 1);
    frames[30] = NAN;
    const auto output = run<float>(shape, frames, {1, 1, 1, 1, 1});
    for (const size_t first : {4, 52})
        assert_close("beside a NaN", slice(output, first, first + 16),
                     test::signal(16, 5));
}

TEST(convolve, each_method_is_planned_where_it_suits)
{
    const auto method = [](const extent& frame, const extent& kernel, bool real = false) {
        return convolve::make_plan({frame, kernel}, real, 5000).index();
    };
    ASSERT_EQUAL(1, method({1, 512, 512}, {1, 15, 15}));
    ASSERT_EQUAL(1, method({64, 64, 64}, {5, 5, 5}));
    ASSERT_EQUAL(2, method({1, 512, 512}, {1, 60, 60}));
    ASSERT_EQUAL(2, method({1, 1, 100'000}, {1, 1, 9000}));
    ASSERT_EQUAL(2, method({1, 256, 256}, {1, 100, 100}, true));
    ASSERT_EQUAL(2, method({50, 60, 70}, {20, 20, 20}, true));
    ASSERT_EQUAL(0, method({1, 5000, 100}, {1, 100, 100}));
}
