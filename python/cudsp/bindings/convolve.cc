// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "convolve/spec.h"
#include "engine/arguments.h"
#include "stream/ports.h"

#include <gnuradio/cudsp/fft_convolve.h>

#include <pybind11/numpy.h>

namespace gr::cudsp::python {
namespace {

/// A number, or a sequence of them.
using lengths = std::variant<int, std::vector<int>>;

std::vector<int> listed(const lengths& given)
{
    const int* only = std::get_if<int>(&given);
    return only ? std::vector{*only} : std::get<std::vector<int>>(given);
}

std::vector<int> shape_of(const py::object& kernel)
{
    return py::module::import("numpy").attr("shape")(kernel).cast<std::vector<int>>();
}

std::vector<int> without_ones(std::vector<int> shape)
{
    std::erase(shape, 1);
    return shape;
}

/// The values of anything that numpy takes for an array, flat or of the kernel's shape.
/// None may lose more than rounding.
template <class T>
std::vector<T> values_of(const std::string& block,
                         const py::object& kernel,
                         const std::vector<int>& shape)
{
    const auto numpy = py::module::import("numpy");
    const py::array given = numpy.attr("asarray")(kernel);
    if (given.size() == 0)
        arguments(block).refuse("kernel", "is empty");
    if (given.ndim() > 1 && without_ones(shape_of(given)) != without_ones(shape))
        arguments(block).refuse("kernel",
                                py::str("must be flat or of the shape {}, not {}")
                                    .format(shape, shape_of(given)));
    const bool drops_imaginary = given.dtype().kind() == 'c' && std::is_arithmetic_v<T>;
    if (drops_imaginary)
        arguments(block).refuse("kernel", "must be real");
    const py::array_t<T, py::array::c_style | py::array::forcecast> cast(given);
    if (std::is_integral_v<T> && !py::cast<bool>(numpy.attr("array_equal")(given, cast)))
        arguments(block).refuse("kernel",
                                "must hold whole numbers that fit the block's type");
    return {cast.data(), cast.data() + cast.size()};
}

template <class T>
void bind_type(py::module& scope)
{
    using Block = fft_convolve_blk<T>;
    const auto name = stream::typed_name<T, T>("fft_convolve");
    const auto make = [name](const lengths& shape, const py::object& kernel,
                             const std::string& mode, int frames, bool paired,
                             const std::optional<lengths>& kernel_shape,
                             const std::string& backend, int device) {
        if (kernel.is_none() && !kernel_shape)
            arguments(name).refuse("kernel",
                                   "or, for a second input, kernel_shape must be given");
        const auto axes = kernel_shape ? listed(*kernel_shape) : shape_of(kernel);
        const auto values =
            kernel.is_none() ? std::vector<T>{} : values_of<T>(name, kernel, axes);
        const py::gil_scoped_release released;
        return Block::make(listed(shape), values, axes, mode, frames, paired,
                           {backend, device});
    };
    block_class<Block>(scope, name.c_str(), py::multiple_inheritance())
        .def_init(make, py::arg("shape"), py::arg("kernel") = py::none(),
                  py::arg("mode") = "full", py::arg("frames") = 1,
                  py::arg("paired") = false, py::arg("kernel_shape") = py::none(),
                  py::kw_only(), py::arg("backend") = "", py::arg("device") = -1)
        .def(
            "set_kernel",
            [name](Block& self, const py::object& kernel) {
                const auto values = values_of<T>(name, kernel, self.kernel_shape());
                const py::gil_scoped_release released;
                self.set_kernel(values);
            },
            py::arg("kernel"))
        .def("kernel_shape", &Block::kernel_shape)
        .def("output_shape", &Block::output_shape)
        .def("outputs", &Block::outputs);
}

} // namespace

void bind_convolve(py::module& scope)
{
#define CUDSP_BIND(T) bind_type<T>(scope);
    CUDSP_CONVOLVE_TYPES(CUDSP_BIND)
}

} // namespace gr::cudsp::python
