// SPDX-License-Identifier: GPL-3.0-or-later
#include "fft/chirp.h"

#include "cpu/transform.h"
#include "engine/arithmetic.h"

#include <algorithm>

namespace gr::cudsp::fft {

chirp::chirp(const spec& transform) : bits(ceil_log2(2 * transform.size - 1))
{
    const size_t size = transform.size;
    const size_t circle = size_t{1} << bits;
    const size_t centre = transform.centre();
    const auto weights = weights_of<complex_of<double>>(transform);
    std::vector<std::complex<double>> taps(circle);
    for (size_t i = 0; i < size; ++i) {
        const auto turn = turn_by(i * i, 2 * size);
        const auto own = transform.forward ? conj(turn) : turn;
        // An inverse shift of the input is a ramp on the output.
        const auto ramp = transform.forward ? 1 : conj(turn_by(i * centre, size));
        before.push_back(
            complex_of<float>::of(own * std::complex(weights[i].x, weights[i].y)));
        after.push_back(complex_of<float>::of(own * ramp));
        taps[i] = taps[(circle - i) % circle] = conj(own) / static_cast<double>(circle);
    }
    cpu::transform({{static_cast<int>(circle)}, true, false, true}, taps.data(),
                   taps.data())();
    std::ranges::transform(taps, std::back_inserter(response), complex_of<float>::of);
}

bool chirp::suits(size_t size)
{
    for (size_t factor = 2; factor <= 127; ++factor)
        while (size % factor == 0)
            size /= factor;
    return size > 1;
}

} // namespace gr::cudsp::fft
