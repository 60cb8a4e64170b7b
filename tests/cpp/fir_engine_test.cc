// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "fir/plan.h"
#include "suite.h"

#include <algorithm>
#include <numbers>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

const std::vector<std::string> all_types{"fff", "ccf", "ccc", "fcc"};

fir::spec spec_for(const std::string& types)
{
    const auto kind = [](char letter) {
        return letter == 'c' ? fir::sample::complex : fir::sample::real;
    };
    fir::spec made;
    made.in = kind(types[0]);
    made.out = kind(types[1]);
    made.complex_taps = types[2] == 'c';
    return made;
}

driver start(const fir::spec& spec)
{
    const auto ports = [](size_t count, fir::sample kind) {
        return std::vector<driver::port>(count, {floats(kind == fir::sample::complex)});
    };
    return {make_engine(spec),
            {ports(spec.inputs, spec.in), ports(spec.outputs, spec.out), spec.rate()}};
}

struct filter {
    std::string types;
    size_t tap_count;
    size_t decimation = 1;
    size_t interpolation = 1;
    size_t partition = 0;
    test::signal taps = noise(tap_count, types[2] == 'c');

    fir::spec spec() const
    {
        auto made = spec_for(types);
        made.paths = {{0, 0, to_floats(taps, made.complex_taps)}};
        made.decimation = decimation;
        made.interpolation = interpolation;
        made.partition = partition;
        return made;
    }

    test::signal expected(const test::signal& input) const
    {
        test::signal stuffed(input.size() * interpolation);
        for (size_t i = 0; i < input.size(); ++i)
            stuffed[i * interpolation] = input[i];
        return decimate(convolve(stuffed, taps), decimation);
    }

    void check(size_t samples, const std::vector<size_t>& batches) const
    {
        const auto input = noise(samples, types[0] == 'c');
        assert_close(types + ", " + std::to_string(tap_count) + " taps, rate " +
                         std::to_string(interpolation) + "/" +
                         std::to_string(decimation) + ", partition " +
                         std::to_string(partition),
                     start(spec()).feed(input, batches), expected(input));
    }
};

/// `lengths[output][input]` is the length of a response; 0 for none.
void check_matrix(const std::string& types,
                  const std::vector<std::vector<size_t>>& lengths,
                  size_t partition,
                  size_t samples,
                  const std::vector<size_t>& batches)
{
    auto spec = spec_for(types);
    spec.outputs = lengths.size();
    spec.inputs = lengths[0].size();
    spec.partition = partition;
    std::vector<test::signal> inputs(spec.inputs);
    std::generate(inputs.begin(), inputs.end(),
                  [&] { return noise(samples, types[0] == 'c'); });
    std::vector<test::signal> expected(spec.outputs, test::signal(samples));
    for (size_t out = 0; out < spec.outputs; ++out)
        for (size_t in = 0; in < spec.inputs; ++in)
            if (const auto taps = noise(lengths[out][in], spec.complex_taps);
                !taps.empty()) {
                spec.paths.push_back({in, out, to_floats(taps, spec.complex_taps)});
                const auto part = convolve(inputs[in], taps);
                std::ranges::transform(part, expected[out], expected[out].begin(),
                                       std::plus());
            }
    const auto outputs = start(spec).feed_all(inputs, batches);
    for (size_t out = 0; out < spec.outputs; ++out)
        assert_close(types + " output " + std::to_string(out), outputs[out],
                     expected[out]);
}

} // namespace

TEST(fir, any_taps_in_any_batches)
{
    for (const auto& types : all_types)
        for (const size_t taps : {1, 2, 9, 10, 16, 31, 64, 127, 1024, 2801, 4097})
            filter{types, taps}.check(30011, random_batches(20000));
}

TEST(fir, decimation)
{
    for (const auto& types : all_types)
        for (const size_t decimation : {2, 3, 8, 20, 97, 257, 5000})
            for (const size_t taps : {1, 11, 100, 481, 5003})
                filter{types, taps, decimation}.check(40009,
                                                      random_batches(30000 / decimation));
}

TEST(fir, interpolation_and_resampling)
{
    for (const auto& types : all_types)
        for (const auto& [up, down] : {std::pair<size_t, size_t>{2, 1},
                                       {5, 1},
                                       {100, 1},
                                       {300, 1},
                                       {3, 2},
                                       {2, 3},
                                       {6, 4},
                                       {7, 50},
                                       {147, 160}})
            for (const size_t per_branch : {1, 11, 33, 300}) {
                const size_t samples = 2000 + 30000 / up;
                filter{types, up * per_branch - up / 2, down, up}.check(
                    std::min(samples, 200000 / up), random_batches(20000));
            }
}

TEST(long_fir, any_rate_in_long_and_short_calls)
{
    filter{"ccc", 20011}.check(600011, {500000, 100, 30000});
    filter{"ccf", 140000, 3}.check(1200000, {300001, 7, 2000, 30000});
    filter{"fff", 300007}.check(1000003, {400001, 100, 100, 20000, 200000});
    filter{"fcc", 30011, 2, 3}.check(150001, {200000, 11, 5000});
    filter{"fff", 280001, 3, 2}.check(300001, {100000, 11, 5000, 5000});
}

TEST(long_fir, each_size_of_transform)
{
    const std::vector<std::pair<int, filter>> cases{
        {12, filter{"ccf", 700}},     {13, filter{"ccc", 1999}},
        {13, filter{"fff", 4001, 3}}, {16, filter{"fcc", 8001}},
        {18, filter{"ccf", 50001}},   {20, filter{"ccf", 200001}},
        {21, filter{"fff", 900001}}};
    for (const auto& [bits, low_pass] : cases) {
        const size_t size = size_t{1} << bits;
        auto spec = low_pass.spec();
        spec.call_size = 2 * (size - low_pass.tap_count - 16);
        ASSERT_EQUAL(size, fir::make_plan(spec, fir::gpu_profile()).whole.at(0).fft_size);
        const auto input = noise(size + 30011, low_pass.types[0] == 'c');
        assert_close("2^" + std::to_string(bits), start(spec).feed(input, {size + 999}),
                     low_pass.expected(input));
    }
}

TEST(long_fir, more_taps_than_one_transform_holds)
{
    const filter longest{"fff", (1 << 22) + 5};
    ASSERT_EQUAL(size_t{1} << 22,
                 fir::make_plan(longest.spec(), fir::gpu_profile()).whole.at(0).fft_size);
    longest.check(4400000, {4300000, 50000});
}

TEST(long_fir, many_long_branches_and_few_outputs)
{
    const filter resampler{"ccf", 41 * 20011, 5000, 41};
    const auto layout = fir::make_plan(resampler.spec(), fir::gpu_profile());
    ASSERT_EQUAL(3U, layout.whole.size());
    CPPUNIT_ASSERT(layout.whole.back().how == fir::method::direct);
    resampler.check(60000, {25000, 700});
}

TEST(long_fir, partitions)
{
    filter{"fff", 44100, 1, 1, 256}.check(60000, {256});
    filter{"fff", 44100, 1, 1, 256}.check(150000, random_batches(40000));
    filter{"fff", 20000, 1, 1, 441}.check(50000, {441});
    filter{"ccc", 3000, 1, 1, 1}.check(8000, {1, 64, 100});
    filter{"fff", 100, 1, 1, 4096}.check(10000, {4096});
}

TEST(long_fir, matrices)
{
    for (const std::string types : {"fff", "ccf", "ccc"}) {
        check_matrix(types, {{100}, {7}, {0}}, 0, 30000, random_batches(20000));
        check_matrix(types, {{500, 1, 30}, {0, 900, 0}}, 0, 30000, random_batches(20000));
        check_matrix(types, {{300, 0}, {0, 200}}, 0, 30000, random_batches(20000));
        check_matrix(types, {{3000, 0}, {0, 200}}, 0, 30000, random_batches(20000));
    }
    check_matrix("ccf", {{9000, 50}, {7000, 8000}}, 0, 150000, {140000, 3000});
    check_matrix("fff", {{20000, 0, 0}, {0, 100, 0}, {0, 0, 18000}}, 256, 25000, {256});
    check_matrix("fff", {{20000}, {18000}}, 441, 25000, {441});
    check_matrix("fff", std::vector(20, std::vector<size_t>{60000}), 0, 70000, {70000});
}

TEST(fir, translation)
{
    constexpr long double turns = 0.455L;
    for (const filter& low_pass : {filter{"ccf", 481, 20},
                                   {"ccc", 481, 20},
                                   {"fcf", 481, 20},
                                   {"ccf", 1, 1},
                                   {"ccf", 15, 1},
                                   {"ccf", 41, 3},
                                   {"ccf", 7, 9},
                                   {"ccf", 1201, 48},
                                   {"ccf", 1919, 20},
                                   {"ccf", 1501, 200},
                                   {"ccf", 901, 1}}) {
        const std::string& types = low_pass.types;
        auto spec = low_pass.spec();
        spec.shift = {turns, true};
        const auto input = noise(50000, types[0] == 'c');
        const size_t middle = low_pass.tap_count / 2;
        auto mixed = input;
        for (size_t i = 0; i < mixed.size(); ++i)
            mixed[i] *= std::polar(
                1.0, static_cast<double>(-2 * std::numbers::pi * turns * (i + middle)));
        assert_close(types, start(spec).feed(input, random_batches(2000)),
                     low_pass.expected(mixed));
    }
}

TEST(fir, a_fractional_rate_interpolates_the_taps)
{
    for (const std::string types : {"fff", "ccf", "ccc"})
        for (const double step : {0.375, 23.40625, 32.0, 1000.125}) {
            const filter prototype{types, 1001, static_cast<size_t>(step), 32};
            auto spec = prototype.spec();
            spec.fraction =
                static_cast<uint32_t>(std::ldexp(step - std::floor(step), 32));
            const auto input =
                noise(static_cast<size_t>(300 * step) + 100, types[0] == 'c');
            test::signal expected(
                static_cast<size_t>(static_cast<double>(32 * input.size()) / step));
            for (size_t m = 0; m < expected.size(); ++m) {
                const double time = static_cast<double>(m) * step;
                const auto whole = static_cast<size_t>(time);
                for (size_t k = whole % 32; k < 1001 && k <= whole; k += 32) {
                    const exact slope =
                        k < 1000 ? prototype.taps[k + 1] - prototype.taps[k] : 0;
                    expected[m] +=
                        (prototype.taps[k] + (time - std::floor(time)) * slope) *
                        input[(whole - k) / 32];
                }
            }
            assert_close(types + " " + std::to_string(step),
                         start(spec).feed(input, random_batches(5000)), expected);
        }
}

TEST(fir, one_tap_of_one_changes_no_bit)
{
    const filter identity{"ccf", 1, 1, 1, 0, {1}};
    const auto input = noise(5000, true);
    CPPUNIT_ASSERT(start(identity.spec()).feed(input, random_batches(3000)) == input);
}

TEST(fir, new_taps_take_over_at_one_sample)
{
    const size_t stretch = 18000;
    const std::vector<size_t> lengths{5, 21, 5, 5, 3001, 16000, 64};
    const auto input = noise(stretch * lengths.size(), true);
    auto stream = start(filter{"ccf", 1, 3, 2}.spec());
    for (size_t i = 0; i < lengths.size(); ++i) {
        const filter next{"ccf", lengths[i], 3, 2};
        stream.replace(make_engine(next.spec()));
        assert_close(
            std::to_string(lengths[i]) + " taps",
            stream.feed(slice(input, i * stretch, (i + 1) * stretch),
                        random_batches(4000)),
            slice(next.expected(input), i * stretch * 2 / 3, (i + 1) * stretch * 2 / 3));
    }
}

TEST(long_fir, taps_beyond_the_history_wait_until_it_is_full)
{
    const filter before{"fff", 10, 2};
    const filter after{"fff", 70000, 2};
    const auto input = noise(120000, false);
    auto stream = start(before.spec());
    stream.feed(slice(input, 0, 100000), {30000});
    auto next = after.spec();
    next.replaces = true;
    stream.replace(make_engine(next));

    auto expected = slice(after.expected(input), 50000, 60000);
    const auto old =
        slice(before.expected(input), 50000, 50000 + (70000 - next.least_history) / 2);
    std::ranges::copy(old, expected.begin());
    assert_close("handover", stream.feed(slice(input, 100000, 120000), {1000}), expected);
}

TEST(fir, a_new_response_fades_in)
{
    const filter before{"ccf", 3000, 1, 1, 128};
    const filter after{"ccf", 5000};
    const auto input = noise(20000, true);
    auto stream = start(before.spec());
    stream.feed(slice(input, 0, 10000), {128});
    auto next = after.spec();
    next.replaces = true;
    next.crossfade = 4321;
    stream.replace(make_engine(next));

    const auto old = before.expected(input);
    auto expected = slice(after.expected(input), 10000, 20000);
    for (size_t i = 0; i < next.crossfade; ++i)
        expected[i] +=
            (old[10000 + i] - expected[i]) * (1 - static_cast<double>(i + 1) / 4321);
    assert_close("fade", stream.feed(slice(input, 10000, 20000), random_batches(3000)),
                 expected);
}

TEST(fir, a_fresh_start_forgets_and_a_resumed_one_remembers)
{
    const filter reverb{"fff", 5000, 1, 1, 128};
    const auto input = noise(8000, false);
    auto stream = start(reverb.spec());
    stream.feed(noise(3000, false), {128});
    stream.restart(start_kind::fresh);
    auto output = stream.feed(slice(input, 0, 4000), {128});
    stream.restart(start_kind::resumed);
    const auto rest = stream.feed(slice(input, 4000, 8000), {128});
    output.insert(output.end(), rest.begin(), rest.end());
    assert_close("restarted", output, reverb.expected(input));
}

TEST(fir, a_nan_spoils_a_bounded_stretch)
{
    constexpr size_t at = 200000;
    for (const auto& [taps, reach] :
         {std::pair<size_t, size_t>{11, 0}, {301, 8192}, {2000, 16384}, {5000, 131072}}) {
        const filter low_pass{"fff", taps};
        auto input = noise(2 * at, false);
        const auto expected = low_pass.expected(input);
        input[at] = NAN;
        const auto output = start(low_pass.spec()).feed(input, {2 * at});
        CPPUNIT_ASSERT(std::isnan(output[at].real()));
        assert_close("before", slice(output, 0, at - reach),
                     slice(expected, 0, at - reach));
        assert_close("after", slice(output, at + taps + reach, 2 * at),
                     slice(expected, at + taps + reach, 2 * at));
    }
}
