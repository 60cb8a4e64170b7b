// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <gnuradio/io_signature.h>

#include <complex>
#include <string>

namespace gr::cudsp::stream {

/// Ports whose items are `length` values of a type.
template <class T>
io_signature::sptr ports(size_t count = 1, size_t length = 1)
{
    const auto streams = static_cast<int>(count);
    return io_signature::make(streams, streams, static_cast<int>(length * sizeof(T)));
}

/// A block's name with GNU Radio's letters for its types: "fir_filter_ccf".
template <class... Types>
std::string typed_name(const std::string& stem, const std::string& prefix = "")
{
    const auto letter = [](auto value) {
        using T = decltype(value);
        return std::is_same_v<T, float>                  ? 'f'
               : std::is_same_v<T, double>               ? 'd'
               : std::is_same_v<T, std::complex<float>>  ? 'c'
               : std::is_same_v<T, std::complex<double>> ? 'z'
               : std::is_same_v<T, uint8_t>              ? 'b'
               : std::is_same_v<T, int32_t>              ? 'i'
                                                         : 's';
    };
    return stem + '_' + prefix + std::string{letter(Types{})...};
}

} // namespace gr::cudsp::stream
