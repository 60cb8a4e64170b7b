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

} // namespace

TEST(fft, every_direction_shift_and_window)
{
    for (const size_t size : {1, 2, 5, 8, 15, 1000, 1009, 4096})
        for (int options = 0; options < 8; ++options) {
            const fft::spec transform{
                size,
                (options & 1) != 0,
                (options & 2) != 0,
                to_floats(noise(options & 4 ? size : 0, false), false),
                1,
                4};
            const auto input = noise(size * 37, true);
            driver stream(make_engine(transform), {true, true, {}, size});
            assert_close("size " + std::to_string(size) + ", options " +
                             std::to_string(options),
                         stream.feed(input, {1, 15, 2, 7}), expected(transform, input));
        }
}
