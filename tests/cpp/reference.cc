// SPDX-License-Identifier: GPL-3.0-or-later
#include "reference.h"

#include "engine/arithmetic.h"
#include "suite.h"

#include <fftw3.h>

#include <algorithm>
#include <bit>

namespace gr::cudsp::test {
namespace {

#ifdef __SIZEOF_FLOAT128__
using quad = __float128;
#else
using quad = long double;
#endif

} // namespace

signal noise(size_t count, bool complex)
{
    static std::mt19937 random(1);
    std::normal_distribution<float> gauss;
    std::vector<float> values(count * (complex ? 2 : 1));
    std::generate(values.begin(), values.end(), [&] { return gauss(random); });
    return from_floats(values, complex);
}

signal dft(signal values, bool forward)
{
    auto* raw = reinterpret_cast<fftw_complex*>(values.data());
    auto* plan = fftw_plan_dft_1d(static_cast<int>(values.size()), raw, raw,
                                  forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    return values;
}

signal convolve(const signal& input, const signal& taps)
{
    const size_t size = std::bit_ceil(input.size() + taps.size());
    const auto spectrum = [size](signal values) {
        values.resize(size);
        return dft(values, true);
    };
    signal product = spectrum(input);
    const signal response = spectrum(taps);
    for (size_t i = 0; i < size; ++i)
        product[i] *= response[i] / static_cast<double>(size);
    return slice(dft(product, false), 0, input.size());
}

signal decimate(const signal& input, size_t step)
{
    signal kept(input.size() / step);
    for (size_t m = 0; m < kept.size(); ++m)
        kept[m] = input[m * step];
    return kept;
}

signal recurse(const signal& input, const signal& b, const signal& a)
{
    struct wide {
        quad real, imag;
        void add(exact tap, wide value)
        {
            if (tap.real() != 0)
                *this = {real + tap.real() * value.real, imag + tap.real() * value.imag};
            if (tap.imag() != 0)
                *this = {real - tap.imag() * value.imag, imag + tap.imag() * value.real};
        }
    };
    std::vector<wide> y(input.size());
    signal output;
    for (size_t n = 0; n < y.size(); ++n) {
        for (size_t k = 0; k < b.size() && k <= n; ++k)
            y[n].add(b[k], {input[n - k].real(), input[n - k].imag()});
        for (size_t k = 1; k < a.size() && k <= n; ++k)
            y[n].add(-a[k], y[n - k]);
        output.emplace_back(static_cast<double>(y[n].real),
                            static_cast<double>(y[n].imag));
    }
    return output;
}

std::vector<signal> deal(const signal& input, size_t count)
{
    std::vector<signal> hands(count);
    for (size_t i = 0; i < input.size(); ++i)
        hands[i % count].push_back(input[i]);
    return hands;
}

signal slice(const signal& values, size_t first, size_t end)
{
    return {values.data() + first, values.data() + end};
}

double error_db(const signal& actual, const signal& reference)
{
    ASSERT_EQUAL(reference.size(), actual.size());
    double error = 0;
    double power = 0;
    for (size_t i = 0; i < actual.size(); ++i) {
        error += norm(actual[i] - reference[i]);
        power += norm(reference[i]);
    }
    return error == 0 ? -HUGE_VAL : 10 * std::log10(error / power);
}

void assert_close(const std::string& what,
                  const signal& actual,
                  const signal& reference,
                  double limit_db)
{
    const double error = error_db(actual, reference);
    CPPUNIT_ASSERT_MESSAGE(what + ": error " + std::to_string(error) + " dB, limit " +
                               std::to_string(limit_db),
                           error <= limit_db);
}

std::vector<float> to_floats(const signal& values, bool complex)
{
    std::vector<float> floats;
    for (const exact value : values) {
        floats.push_back(static_cast<float>(value.real()));
        if (complex)
            floats.push_back(static_cast<float>(value.imag()));
    }
    return floats;
}

signal from_floats(const std::vector<float>& values, bool complex)
{
    signal result(values.size() / (complex ? 2 : 1));
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = complex ? exact(values[2 * i], values[2 * i + 1]) : values[i];
    return result;
}

} // namespace gr::cudsp::test
