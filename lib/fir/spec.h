// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/cudsp/engine.h>

#include <complex>
#include <memory>
#include <optional>

namespace gr::cudsp::fir {

constexpr size_t max_taps = size_t{1} << 24;
constexpr size_t max_rate = size_t{1} << 24; ///< For interpolation and decimation.
constexpr size_t max_ports = 64;
constexpr int fraction_bits = 32;
constexpr size_t most_fractional_rate = 1 << 16; ///< Up or down.

enum class sample { int16, real, complex };

template <class T>
constexpr sample sample_of = std::is_same_v<T, int16_t> ? sample::int16
                             : std::is_same_v<T, float> ? sample::real
                                                        : sample::complex;

constexpr size_t size_of(sample kind)
{
    return kind == sample::complex ? 8 : kind == sample::real ? 4 : 2;
}

/// The size of a sample while it is filtered, when shorts are floats.
constexpr size_t working_size(sample kind) { return kind == sample::complex ? 8 : 4; }

/// The response from one input to one output.
struct path {
    size_t input = 0;
    size_t output = 0;
    std::vector<float> taps; ///< Real and imaginary parts alternate, if complex.
};

/// Shifts a frequency to zero before the filter.
struct translation {
    long double turns_per_sample;
    bool about_centre; ///< The phase refers to the middle tap, not the first.
};

/// When the first output waits for a whole filter's length of input.
enum class priming { never, on_resume, always };

/// A FIR filter: put interpolation - 1 zeros after each sample, convolve, and keep one
/// sample in every `decimation`. Only a single path may change the rate or translate.
struct spec {
    sample in = sample::real;
    sample out = sample::real;
    bool complex_taps = false;
    size_t inputs = 1;
    size_t outputs = 1;
    std::vector<path> paths;

    size_t interpolation = 1;
    size_t decimation = 1;
    /// If set, the decimation has this fraction too, and the taps are interpolated.
    std::optional<uint32_t> fraction;
    size_t first_branch = 0; ///< That of the first output, with a fraction.
    std::optional<translation> shift;
    std::vector<float> real_taps; ///< If there were, before simplified() turned them.

    priming primes = priming::never;
    size_t partition = 0; ///< The call size to keep the cost steady at; 0 for throughput.
    size_t least_history = size_t{1} << 16; ///< Inputs kept for longer taps to come.
    bool replaces = false;                  ///< The engine will take over from another,
    size_t crossfade = 0;                   ///< fading in over so many outputs.
    size_t call_size = size_t{1} << 20;     ///< The items in a long call.

    template <class Tap>
    void add_path(const std::vector<Tap>& taps, size_t input = 0, size_t output = 0)
    {
        complex_taps = !std::is_same_v<Tap, float>;
        const auto* first = reinterpret_cast<const float*>(taps.data());
        paths.push_back({input, output, {first, first + taps.size() * tap_width()}});
    }

    template <class Tap>
    void set_taps(const std::vector<Tap>& taps)
    {
        paths.clear();
        add_path(taps);
    }

    /// `count` taps of a path, `step` apart from `first` on; zeros beyond its end.
    template <class Tap>
    std::vector<Tap>
    taps_of(const path& one, size_t first, size_t count, size_t step = 1) const
    {
        const auto* all = reinterpret_cast<const Tap*>(one.taps.data());
        std::vector<Tap> picked(count);
        for (size_t i = 0; i < count && first + i * step < length_of(one); ++i)
            picked[i] = all[first + i * step];
        return picked;
    }

    size_t tap_width() const { return complex_taps ? 2 : 1; }
    size_t length_of(const path& one) const { return one.taps.size() / tap_width(); }

    /// The taps that meet a sample in each output: the longest path over the
    /// interpolation.
    size_t branch_length() const;

    /// Each output has one path, from the input of its own number, and no interpolation.
    bool channels_apart() const;

    flow rate() const;

    /// The same filter as the back ends take it: with the rates' common factor removed,
    /// the translation turned into the taps, and the memory shared among many ports.
    spec simplified() const;

    /// Whether a stage of so many taps can turn the samples instead, and take unturned().
    bool may_turn_samples(size_t taps) const
    {
        return in == sample::complex && taps == real_taps.size();
    }
    spec unturned() const;
};

std::unique_ptr<engine> make_cpu_engine(const spec& filter);
std::unique_ptr<engine> make_gpu_engine(const spec& filter);

} // namespace gr::cudsp::fir
