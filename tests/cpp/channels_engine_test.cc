// SPDX-License-Identifier: GPL-3.0-or-later
#include "channels/spec.h"
#include "driver.h"
#include "engine/complex.h"
#include "suite.h"

#include <algorithm>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

std::vector<float> random_taps(size_t count)
{
    return to_floats(noise(count, false), false);
}

channels::channelizer
bank_of(size_t count, size_t decimation, size_t taps, bool ported = false)
{
    channels::channelizer bank{
        count, decimation, random_taps(taps), ported, std::vector<uint32_t>(count), 9000};
    std::iota(bank.map.begin(), bank.map.end(), 0);
    return bank;
}

/// Rows of the mapped channels.
test::signal expected(const channels::channelizer& bank, const test::signal& input)
{
    test::signal output;
    for (size_t end = bank.decimation; end <= input.size(); end += bank.decimation) {
        test::signal folded(bank.channels);
        for (size_t k = 0; k < std::min(end, bank.taps.size()); ++k)
            folded[(end - k + bank.decimation) % bank.channels] +=
                double{bank.taps[k]} * input[end - 1 - k];
        folded = dft(folded, true);
        for (const size_t channel : bank.map)
            output.push_back(folded[channel]);
    }
    return output;
}

driver vector_driver(const channels::channelizer& bank)
{
    return {make_engine(bank),
            {{{element::complex}}, {{element::complex, bank.map.size()}}, bank.rate()}};
}

std::string name_of(const channels::channelizer& bank)
{
    return std::to_string(bank.channels) + " channels by " +
           std::to_string(bank.decimation) + ", " + std::to_string(bank.taps.size()) +
           " taps";
}

test::signal expected(const channels::vector_filter& filter, const test::signal& input)
{
    const size_t width = filter.width;
    test::signal output(input.size() / width * filter.interpolation / filter.decimation *
                        width);
    for (size_t i = 0; i < output.size(); ++i) {
        const size_t time = i / width * filter.decimation;
        for (size_t k = time % filter.interpolation;
             k < std::min(time + 1, filter.taps.size()); k += filter.interpolation)
            output[i] += exact(filter.taps[k]) *
                         input[(time - k) / filter.interpolation * width + i % width];
    }
    return output;
}

} // namespace

TEST(channels, any_count_rate_and_length)
{
    const size_t shapes[][3] = {{1, 1, 5},        {2, 1, 33},        {2, 2, 700},
                                {4, 2, 1},        {4, 3, 50},        {5, 5, 23},
                                {7, 3, 100},      {8, 8, 3},         {16, 1, 256},
                                {32, 32, 200},    {64, 64, 1024},    {64, 48, 2048},
                                {100, 50, 1500},  {128, 64, 1280},   {256, 256, 4096},
                                {512, 512, 4000}, {1009, 1008, 3000}};
    for (const auto& [count, decimation, taps] : shapes) {
        const auto bank = bank_of(count, decimation, taps);
        const auto input = noise(3 * taps + 150 * decimation + 1, true);
        for (const auto& batches : {random_batches(60), std::vector<size_t>{1000}})
            assert_close(name_of(bank), vector_driver(bank).feed(input, batches),
                         expected(bank, input));
    }
}

TEST(channels, a_map_picks_and_repeats)
{
    for (const size_t count : {8, 10}) {
        auto bank = bank_of(count, count / 2, 90);
        bank.map = {7, 0, 7};
        const auto input = noise(20000, true);
        assert_close(name_of(bank), vector_driver(bank).feed(input, {3000, 1}),
                     expected(bank, input));
    }
}

TEST(channels, a_port_for_each_phase_and_channel)
{
    const size_t shapes[][3] = {
        {4, 4, 4}, {4, 1, 2}, {6, 4, 6}, {9, 2, 5}, {130, 65, 130}};
    for (const auto& [count, decimation, outputs] : shapes) {
        auto bank = bank_of(count, decimation, 7 * count + 1, true);
        std::ranges::reverse(bank.map);
        const auto input = noise(200 * count, true);
        driver::shape ports{
            {count, {element::complex}}, {outputs, {element::complex}}, bank.rate()};
        const auto actual = driver(make_engine(bank), ports)
                                .feed_all(deal(input, count), random_batches(100));
        const auto rows = deal(expected(bank, input), count);
        for (size_t port = 0; port < outputs; ++port)
            assert_close(name_of(bank), actual[port], rows[port]);
    }
}

TEST(channels, new_taps_see_the_old_input)
{
    const auto input = noise(8000, true);
    const auto second = bank_of(8, 4, 500);
    auto running = vector_driver(bank_of(8, 4, 20));
    running.feed(slice(input, 0, 4004), {64});
    running.replace(make_engine(second));
    assert_close("after", running.feed(slice(input, 4004, 8000), {64}),
                 slice(expected(second, input), 8008, 16000));
}

TEST(channels, vector_filters_are_upfirdn)
{
    const size_t shapes[][4] = {
        {1, 1, 1, 1},    {1, 1, 1, 40}, {3, 1, 5, 81},  {100, 1, 4, 30}, {33, 3, 2, 99},
        {7, 6, 25, 700}, {2, 4, 1, 3},  {5, 1, 50, 20}, {2, 1, 1, 5000}, {4, 6, 4, 100}};
    for (const auto& [width, interpolation, decimation, count] : shapes)
        for (const auto& [complex_samples, complex_taps] :
             {std::pair{false, false}, {true, false}, {true, true}}) {
            const auto taps = noise(count, complex_taps);
            const channels::vector_filter filter{
                complex_samples, complex_taps,  {taps.begin(), taps.end()},
                width,           interpolation, decimation};
            const auto input = noise((count + 60 * decimation) * width, complex_samples);
            const driver::port port{floats(complex_samples), width};
            assert_close(std::to_string(count) + " taps",
                         driver(make_engine(filter), {{port}, {port}, filter.rate()})
                             .feed(input, random_batches(300)),
                         expected(filter, input));
        }
}
