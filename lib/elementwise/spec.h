// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "elementwise/conversions.h"
#include <gnuradio/cudsp/engine.h>

#include <memory>
#include <variant>

namespace gr::cudsp::elementwise {

// Where a function's second operand comes from.

struct alone {
    CUDSP_PORTABLE alone operator[](size_t /*index*/) const { return {}; }
};

template <class T>
struct constant {
    T value;
    CUDSP_PORTABLE T operator[](size_t /*index*/) const { return value; }
};

/// One for each element of an item.
template <class T>
struct constants {
    std::vector<T> values;
};

/// Each further input in turn, if there is any.
struct other_inputs {};

/// The number of the output, counted from `first`.
struct output_number {
    size_t first = 0;
};

/// An oscillator, which goes on from its predecessor's phase.
struct tone {
    uint64_t step;
};

/// The same element of the item before.
struct previous_item {};

template <class Function, class Operand = alone>
struct recipe {
    Function function{};
    Operand operand{};
};

/// A row here compiles a function for both back ends.
template <class... T>
using recipes_with_arithmetic_on = std::variant<recipe<add<T>, other_inputs>...,
                                                recipe<add<T>, constant<T>>...,
                                                recipe<add<T>, constants<T>>...,
                                                recipe<add<uint8_t>, constant<uint8_t>>,
                                                recipe<add<uint8_t>, constants<uint8_t>>,
                                                recipe<multiply<T>, other_inputs>...,
                                                recipe<multiply<T>, constant<T>>...,
                                                recipe<multiply<T>, constants<T>>...,
                                                recipe<multiply<complex>, tone>,
                                                recipe<multiply_conjugate, other_inputs>,
                                                recipe<conjugate>,
                                                recipe<power>,
                                                recipe<magnitude>,
                                                recipe<angle>,
                                                recipe<part, output_number>,
                                                recipe<join, other_inputs>,
                                                recipe<logarithm>,
                                                recipe<demodulate, previous_item>,
                                                recipe<unpack<int8_t>>,
                                                recipe<unpack<uint8_t>>,
                                                recipe<unpack<int16_t>>,
                                                recipe<unpack<uint16_t>>,
                                                recipe<unpack<int24>>,
                                                recipe<unpack<int32_t>>,
                                                recipe<unpack<uint32_t>>,
                                                recipe<unpack<float>>,
                                                recipe<unpack<double>>,
                                                recipe<unpack_swapped>,
                                                recipe<pack<int8_t>>,
                                                recipe<pack<uint8_t>>,
                                                recipe<pack<int16_t>>>;

using any_recipe = recipes_with_arithmetic_on<complex, float, int32_t, int16_t>;

struct spec {
    any_recipe what;
    size_t width = 1; ///< The function's results in an output item.
};

std::unique_ptr<engine> make_cpu_engine(const spec& mapping);
std::unique_ptr<engine> make_gpu_engine(const spec& mapping);

} // namespace gr::cudsp::elementwise
