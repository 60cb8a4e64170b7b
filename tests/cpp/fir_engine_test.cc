// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "fir/spec.h"
#include "suite.h"

#include <algorithm>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

struct filter {
    std::string types; ///< "fff", "ccf" or "ccc".
    size_t tap_count;
    size_t decimation = 1;
    size_t partition = 0;
    test::signal taps = noise(tap_count, types[2] == 'c');

    bool complex() const { return types[0] == 'c'; }

    fir::spec spec() const
    {
        return {complex(), types[2] == 'c', to_floats(taps, types[2] == 'c'), decimation,
                partition};
    }

    driver start() const { return {make_engine(spec()), {complex(), {1, decimation}}}; }

    test::signal expected(const test::signal& input) const
    {
        return decimate(convolve(input, taps), decimation);
    }

    void check(size_t samples, const std::vector<size_t>& batches) const
    {
        const auto input = noise(samples, complex());
        assert_close(types + ", " + std::to_string(tap_count) + " taps, decimation " +
                         std::to_string(decimation) + ", partition " +
                         std::to_string(partition),
                     start().feed(input, batches), expected(input));
    }
};

const std::vector<std::string> all_types{"fff", "ccf", "ccc"};

} // namespace

TEST(fir, any_taps_in_any_batches)
{
    for (const auto& types : all_types)
        for (const size_t taps :
             {1, 2, 9, 10, 16, 45, 46, 127, 129, 1024, 2800, 2801, 4097})
            filter{types, taps}.check(30011, random_batches(20000));
}

TEST(fir, decimation)
{
    for (const auto& types : all_types)
        for (const size_t decimation : {2, 3, 8, 20, 257, 5000})
            for (const size_t taps : {1, 11, 100, 481, 5003})
                filter{types, taps, decimation}.check(40009,
                                                      random_batches(30000 / decimation));
}

TEST(fir, long_filters)
{
    filter{"ccc", 20011}.check(600011, {500000, 100, 30000});
    filter{"ccf", 140000, 3}.check(1200000, {300001, 7, 2000, 30000});
    filter{"fff", 300007}.check(1000003, {400001, 100, 100, 20000, 200000});
}

TEST(fir, more_taps_than_one_transform_holds)
{
    filter{"fff", (1 << 21) + 5}.check(2500000, {2400000, 50000});
}

TEST(fir, partitions)
{
    filter{"fff", 44100, 1, 256}.check(60000, {256});
    filter{"fff", 44100, 1, 256}.check(150000, random_batches(40000));
    filter{"fff", 20000, 1, 441}.check(50000, {441});
    filter{"ccc", 3000, 1, 1}.check(8000, {1, 64, 100});
    filter{"fff", 100, 1, 4096}.check(10000, {4096});
}

TEST(fir, one_tap_of_one_changes_no_bit)
{
    filter identity{"ccf", 1, 1, 0, {1}};
    const auto input = noise(5000, true);
    CPPUNIT_ASSERT(identity.start().feed(input, random_batches(3000)) == input);
}

TEST(fir, new_taps_take_over_at_one_sample)
{
    const size_t stretch = 18000;
    const std::vector<size_t> lengths{5, 21, 5, 5, 3001, 16000, 64};
    const auto input = noise(stretch * lengths.size(), true);
    auto stream = filter{"ccf", 1, 3}.start();
    for (size_t i = 0; i < lengths.size(); ++i) {
        const filter next{"ccf", lengths[i], 3};
        stream.replace(make_engine(next.spec()));
        assert_close(std::to_string(lengths[i]) + " taps",
                     stream.feed(slice(input, i * stretch, (i + 1) * stretch),
                                 random_batches(4000)),
                     slice(next.expected(input), i * stretch / 3, (i + 1) * stretch / 3));
    }
}

TEST(fir, a_fresh_start_forgets_and_a_resumed_one_remembers)
{
    const filter reverb{"fff", 5000, 1, 128};
    const auto input = noise(8000, false);
    auto stream = reverb.start();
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
    for (const auto& [taps, reach] : {std::pair<size_t, size_t>{11, 20}, {101, 8192}}) {
        const filter lowpass{"fff", taps};
        auto input = noise(60000, false);
        const auto expected = lowpass.expected(input);
        input[30000] = NAN;
        const auto output = lowpass.start().feed(input, {60000});
        CPPUNIT_ASSERT(std::isnan(output[30000].real()));
        assert_close("before", slice(output, 0, 30000 - reach),
                     slice(expected, 0, 30000 - reach));
        assert_close("after", slice(output, 30000 + taps + reach, 60000),
                     slice(expected, 30000 + taps + reach, 60000));
    }
}
