// SPDX-License-Identifier: GPL-3.0-or-later
// The small blocks' engines: element-wise functions, moves and sums.
#include "driver.h"
#include "elementwise/spec.h"
#include "engine/oscillator.h"
#include "shape/spec.h"
#include "suite.h"
#include "sums/spec.h"

#include <algorithm>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

template <class Make>
test::signal generate(size_t count, Make make)
{
    test::signal values(count);
    for (size_t i = 0; i < count; ++i)
        values[i] = make(i);
    return values;
}

test::signal counting(size_t count)
{
    return generate(count, [](size_t i) { return static_cast<double>(i * 7 % 251); });
}

test::signal mapped(const elementwise::any_recipe& what,
                    size_t width,
                    element out,
                    const std::vector<test::signal>& inputs)
{
    return driver(make_engine(elementwise::spec{what, width}),
                  {{inputs.size(), {element::complex, width}}, {{out, width}}})
        .feed_all(inputs, random_batches(1500))
        .front();
}

test::signal expected(const sums::spec& sum, const test::signal& input)
{
    // The inputs' few digits make running totals exact.
    test::signal totals = input;
    for (size_t i = sum.width; i < totals.size(); ++i)
        totals[i] += totals[i - sum.width];
    const size_t span = sum.length * sum.width;
    test::signal output;
    for (size_t i = 0; i < totals.size(); ++i)
        if (sum.moving || (i / sum.width + 1) % sum.length == 0)
            output.push_back(totals[i] - (i < span ? 0 : totals[i - span]));
    return output;
}

driver driver_of(const sums::spec& sum, element kind)
{
    return {make_engine(sum),
            {{{kind, sum.width}},
             {{kind, sum.width}},
             sum.moving ? flow{} : flow::accumulating(sum.length)}};
}

} // namespace

TEST(elementwise, each_kind_of_operand)
{
    using namespace elementwise;
    constexpr size_t count = 3 * 7001;
    const auto a = noise(count, true), b = noise(count, true), c = noise(count, true);
    const auto check = [&](const char* name, const any_recipe& what, size_t width,
                           element out, const std::vector<test::signal>& inputs,
                           auto right) {
        assert_close(name, mapped(what, width, out, inputs), generate(count, right),
                     -135);
    };
    check("alone", recipe<angle>{}, 1, element::real, {a},
          [&](size_t i) { return arg(a[i]); });
    check("ports", recipe<multiply<complex>, other_inputs>{}, 3, element::complex,
          {a, b, c}, [&](size_t i) { return a[i] * b[i] * c[i]; });
    check("table", recipe<add<complex>, constants<complex>>{{}, {{{0}, {1}, {2}}}}, 3,
          element::complex, {a},
          [&](size_t i) { return a[i] + static_cast<double>(i % 3); });
    check("tone", recipe<multiply<complex>, tone>{{}, {phase_of(-0.1234L)}}, 1,
          element::complex, {a},
          [&](size_t i) { return a[i] * turn_by(i * 8766, 10000); });
    check("previous", recipe<demodulate, previous_item>{{{}, 2}}, 3, element::real, {a},
          [&](size_t i) { return i < 3 ? 0 : 2 * arg(a[i] * conj(a[i - 3])); });
}

TEST(shape, items_of_any_size_are_dealt_and_kept)
{
    using namespace shape;
    for (const size_t size : {1, 2, 3, 4, 8, 48})
        for (const size_t count : {1, 5, 8, 131}) {
            const auto input = counting(size * count * 40);
            const auto lane = [&](size_t first) {
                return generate(size * 40, [&](size_t i) {
                    return input[(i / size * count + first) * size + i % size];
                });
            };
            const driver::port port{element::byte, size};
            const auto dealt = driver(make_engine(spec{motion::deal, size, count}),
                                      {{port}, {count, port}, {1, count}})
                                   .feed_all({input}, random_batches(30));
            for (size_t first = 0; first < count; ++first)
                CPPUNIT_ASSERT(dealt[first] == lane(first));
            CPPUNIT_ASSERT(driver(make_engine(spec{motion::keep, size, count}),
                                  {{port}, {port}, flow::accumulating(count)})
                               .feed(input, random_batches(30)) == lane(count - 1));
        }
}

TEST(shape, a_delay_gives_zeros_first)
{
    auto input = counting(3000);
    const auto output =
        driver(make_engine(shape::spec{shape::motion::copy, 3, 100}), element::byte, 3)
            .feed(input, random_batches(70));
    input.insert(input.begin(), 300, 0);
    CPPUNIT_ASSERT(output == input);
}

TEST(sums, any_length_and_width)
{
    for (const bool moving : {false, true})
        for (const size_t length :
             {1, 2, 4, 7, 15, 16, 17, 64, 65, 100, 128, 257, 1040, 1057, 20011})
            for (const size_t width : {1, 3, 11, 67}) {
                if (width > 11 && length > 200)
                    continue; // Only short windows treat such wide items apart.

                const size_t count = (3 * length + 3000) * width;
                const auto name = std::to_string(length) + " by " + std::to_string(width);
                sums::spec sum{moving, length, width, complex_of<float>{1}, 5000};
                const auto input = noise(count, true);
                assert_close(
                    name,
                    driver_of(sum, element::complex).feed(input, random_batches(6000)),
                    expected(sum, input), -130);
                sum.scale = 1;
                CPPUNIT_ASSERT_MESSAGE(
                    name, driver_of(sum, element::int32).feed(counting(count), {777}) ==
                              expected(sum, counting(count)));
            }
}

TEST(sums, nothing_outlasts_a_moving_window)
{
    test::signal input(5000, 1);
    input[1000] = 1e30;
    input[1500] = NAN;
    const auto output =
        driver_of({true, 300, 1, 1.F}, element::real).feed(input, random_batches(2000));
    for (size_t i = 299; i < output.size(); ++i)
        ASSERT_EQUAL(!(i >= 1000 && i < 1300) && !(i >= 1500 && i < 1800),
                     output[i] == 300.0);
}

TEST(sums, a_far_longer_window_takes_over_once_its_input_is_known)
{
    constexpr size_t length = 100000;
    auto running = driver_of({true, 10, 1, 1.F}, element::real);
    running.feed(test::signal(2 * length, 1), {length});
    running.replace(make_engine(sums::spec{true, length, 1, 1.F}));
    // A call for each batch, so that none is merged with the next.
    constexpr size_t batch = 10000;
    test::signal output;
    while (output.size() < length)
        output.append_range(running.feed(test::signal(batch, 1), {batch}));
    const auto first_new = std::ranges::find(output, exact(length));
    CPPUNIT_ASSERT(first_new < output.end());
    ASSERT_EQUAL(first_new - output.begin(), std::count(output.begin(), first_new, 10.0));
    ASSERT_EQUAL(output.end() - first_new,
                 std::count(first_new, output.end(), exact(length)));
}
