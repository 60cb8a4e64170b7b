// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "fft/spec.h"
#include "suite.h"

#include <algorithm>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

test::signal expected(const fft::spec& transform, const test::signal& input)
{
    const auto size = static_cast<ptrdiff_t>(transform.size);
    test::signal output;
    for (size_t first = 0; first < input.size(); first += size) {
        auto item = slice(input, first, first + size);
        for (size_t i = 0; i < transform.window.size(); ++i)
            item[i] *= transform.window[i];
        if (transform.shift && !transform.forward)
            std::rotate(item.begin(), item.begin() + size / 2, item.end());
        item = dft(item, transform.forward);
        if (transform.shift && transform.forward)
            std::rotate(item.begin(), item.end() - size / 2, item.end());
        output.insert(output.end(), item.begin(), item.end());
    }
    return output;
}

std::vector<double> random_window(size_t size)
{
    const auto values = to_floats(noise(size, false), false);
    return {values.begin(), values.end()};
}

void check(const fft::spec& transform, size_t items)
{
    const bool doubles = transform.kind == fft::types::complex_double;
    const element in = doubles                                   ? element::complex_double
                       : transform.kind == fft::types::from_real ? element::real
                                                                 : element::complex;
    const auto input = noise(transform.size * items, in != element::real);
    driver stream(
        make_engine(transform),
        {{{in, transform.size}}, {{doubles ? in : element::complex, transform.size}}});
    assert_close("size " + std::to_string(transform.size) +
                     (transform.forward ? "" : ", inverse") +
                     (transform.shift ? ", shifted" : ""),
                 stream.feed(input, {1, 15, 2, 7}), expected(transform, input),
                 doubles ? -290 : -120);
}

const auto full_kinds = {fft::types::complex, fft::types::from_real,
                         fft::types::complex_double};

} // namespace

TEST(fft, every_type_direction_shift_and_window)
{
    for (const auto kind : full_kinds)
        for (const size_t size : {1, 2, 5, 8, 15, 512, 1000, 1009, 8192})
            for (int options = 0; options < 8; ++options)
                check({size, kind, (options & 1) != 0, (options & 2) != 0,
                       random_window(options & 4 ? size : 0), 1, 4},
                      27);
}

TEST(fft, every_size_of_a_tile)
{
    for (size_t size = 2; size <= 4096; size *= 2)
        for (const bool forward : {true, false})
            check({size, fft::types::complex, forward, true, random_window(size)},
                  9 + 5000 / size);
}

TEST(fft, every_radix_and_small_primes)
{
    int turn = 0;
    for (const size_t size :
         {3,    6,    7,    12,   22,   49,   81,     131,    144,    257,    360,    625,
          1021, 1536, 2039, 2058, 3375, 5000, 12'000, 16'384, 30'000, 65'536, 1 << 20})
        for (const bool forward : {true, false})
            check({size, ++turn % 3 == 0 ? fft::types::from_real : fft::types::complex,
                   forward, size % 2 == 0 || turn % 5 < 3, random_window(size), 1, 3},
                  size > 20'000 ? 1 + (size < 100'000) : 5 + 3000 / size);
}

TEST(fft, a_large_prime)
{
    const size_t size = target() == "gpu" ? (1 << 22) - 3 : 100'003;
    check({size, fft::types::complex, true, true, random_window(size)}, 1);
}

TEST(fft, half_spectra_and_back)
{
    for (const size_t size : {1, 2, 3, 8, 15, 1000, 1009})
        for (const bool windowed : {false, true}) {
            const size_t bins = size / 2 + 1;
            fft::spec transform{size,  fft::types::half_spectrum,          true,
                                false, random_window(windowed ? size : 0), 1,
                                5};
            const auto input = noise(size * 27, false);
            const auto all_bins = expected(transform, input);
            test::signal spectra;
            for (size_t i = 0; i < all_bins.size(); ++i)
                if (i % size < bins)
                    spectra.push_back(all_bins[i]);
            const driver::port samples{element::real, size};
            const driver::port halves{element::complex, bins};
            assert_close("forward",
                         driver(make_engine(transform), {{samples}, {halves}})
                             .feed(input, {1, 15, 2}),
                         spectra);

            auto back = input;
            for (size_t i = 0; i < back.size(); ++i)
                back[i] *= static_cast<double>(size) *
                           (windowed ? std::pow(transform.window[i % size], 2) : 1);
            for (size_t i = 0; i < spectra.size(); i += bins)
                spectra[i] +=
                    exact(0, 3); // No real signal has this part, so it is ignored.
            transform.forward = false;
            assert_close("inverse",
                         driver(make_engine(transform), {{halves}, {samples}})
                             .feed(spectra, {1, 15, 2}),
                         back);
        }
}
