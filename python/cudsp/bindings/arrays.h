// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <pybind11/complex.h>
#include <pybind11/stl.h>

/// Lets vectors of numbers take a NumPy array in one piece, where pybind11 would make an
/// object of each element.
namespace pybind11::detail {

template <class Number>
struct numbers_caster : list_caster<std::vector<Number>, Number> {
    bool load(handle given, bool convert)
    {
        // Not a subclass, whose buffer may hide a mask.
        if (std::string_view(Py_TYPE(given.ptr())->tp_name) == "numpy.ndarray") {
            const auto array = reinterpret_borrow<buffer>(given).request();
            if (take<float>(array) || take<double>(array) ||
                take<std::complex<float>>(array) || take<std::complex<double>>(array))
                return true;
        }
        return list_caster<std::vector<Number>, Number>::load(given, convert);
    }

private:
    template <class Stored>
    bool take(const buffer_info& array)
    {
        if constexpr (std::is_constructible_v<Number, Stored>)
            if (array.ndim == 1 && array.format == format_descriptor<Stored>::format()) {
                this->value.resize(array.size);
                const auto* from = static_cast<const char*>(array.ptr);
                for (ssize_t i = 0; i < array.size; ++i)
                    this->value[i] = Number(
                        *reinterpret_cast<const Stored*>(from + i * array.strides[0]));
                return true;
            }
        return false;
    }
};

template <>
struct type_caster<std::vector<float>> : numbers_caster<float> {};
template <>
struct type_caster<std::vector<double>> : numbers_caster<double> {};
template <class Real>
struct type_caster<std::vector<std::complex<Real>>> : numbers_caster<std::complex<Real>> {
};

} // namespace pybind11::detail
