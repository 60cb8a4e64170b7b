// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "spectrum/spec.h"
#include "suite.h"

#include <array>
#include <utility>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

test::signal expected(const spectrum::spec& analysis, const test::signal& input)
{
    const size_t size = analysis.size;
    const size_t length = analysis.window.size();
    const auto count = static_cast<double>(analysis.averages);
    test::signal output;
    std::vector<double> sums(size);
    size_t frames = 0;
    for (size_t end = std::max(length, analysis.hop); end <= input.size();
         end += analysis.hop) {
        test::signal folded(size);
        for (size_t i = 0; i < length; ++i)
            folded[i % size] += input[end - length + i] * double{analysis.window[i]};
        folded = dft(folded, true);
        for (size_t bin = 0; bin < size; ++bin)
            sums[bin] = analysis.peak_hold ? std::max(sums[bin], norm(folded[bin]))
                                           : sums[bin] + norm(folded[bin]) / count;
        if (++frames % analysis.averages != 0)
            continue;
        for (size_t i = 0; i < analysis.bins(); ++i) {
            const size_t bin = analysis.shift ? (i + (size + 1) / 2) % size : i;
            const size_t image = (size - bin) % size;
            output.emplace_back(
                analysis.scale *
                (sums[bin] + (image >= analysis.bins() ? sums[image] : 0)));
        }
        sums.assign(size, 0);
    }
    return output;
}

spectrum::spec
spec_of(size_t size, size_t folds, size_t hop, size_t averages, bool real = false)
{
    spectrum::spec analysis{size, real, to_floats(noise(size * folds, false), false), hop,
                            averages};
    analysis.scale = 0.3;
    analysis.call_size = 1 << 16;
    return analysis;
}

driver driver_for(const spectrum::spec& analysis)
{
    return {make_engine(analysis),
            {{{analysis.real ? element::real : element::complex}},
             {{element::real, analysis.bins()}},
             analysis.rate()}};
}

void check(const spectrum::spec& analysis, size_t samples)
{
    const auto input = noise(samples, !analysis.real);
    auto stream = driver_for(analysis);
    test::signal output;
    size_t done = 0;
    for (const size_t count : random_batches(samples / 3)) {
        const size_t end = std::min(done + count, samples);
        const auto more =
            stream.feed(slice(input, std::exchange(done, end), end), {1000, 2});
        output.insert(output.end(), more.begin(), more.end());
    }
    CPPUNIT_ASSERT(!output.empty());
    assert_close("size " + std::to_string(analysis.size) + ", hop " +
                     std::to_string(analysis.hop) + ", mean of " +
                     std::to_string(analysis.averages),
                 output, expected(analysis, slice(input, 0, done)));
}

} // namespace

TEST(spectrum, every_size_and_option)
{
    int turn = 0;
    for (const size_t size : {1, 4, 15, 16, 32, 256, 512, 1000, 2048, 4096, 8192})
        for (const size_t averages : {1, 3, 20})
            for (const bool real : {false, true}) {
                const size_t hop =
                    std::array{size, size / 4 + 1, size + 77}[++turn % 5 % 3];
                auto analysis = spec_of(size, 1 + turn / 3 % 3, hop, averages, real);
                analysis.two_sided = !real || turn % 7 < 3;
                analysis.shift = analysis.two_sided && turn % 11 < 6;
                analysis.peak_hold = turn % 13 < 4;
                check(analysis, 100 * hop + 5000);
            }
}

TEST(spectrum, long_periods_and_many_periods)
{
    for (const size_t size : {16, 20})
        for (const size_t averages : {2, 65, 1000, 9000})
            check(spec_of(size, 1, 7, averages), 200'000);
}

TEST(spectrum, a_mean_of_a_million_frames)
{
    for (const size_t size : {16, 6}) {
        auto analysis = spec_of(size, 1, 1, 1'000'000);
        const test::signal input(size - 1 + analysis.averages, {0.7F, 0.1F});
        const auto output = driver_for(analysis).feed(input, {1});
        analysis.averages = 1;
        assert_close("steady", output, expected(analysis, slice(input, 0, size)));
    }
}

TEST(spectrum, a_nan_spoils_only_its_own_output)
{
    for (const bool peak_hold : {false, true}) {
        auto analysis = spec_of(64, 1, 64, 5);
        analysis.peak_hold = peak_hold;
        auto input = noise(3 * 5 * 64, true);
        input[6 * 64] = NAN;
        const auto output = driver_for(analysis).feed(input, {9});
        ASSERT_EQUAL(3 * 64, output.size());
        for (size_t i = 0; i < output.size(); ++i)
            ASSERT_EQUAL(i / 64 == 1, std::isnan(output[i].real()));
    }
}
