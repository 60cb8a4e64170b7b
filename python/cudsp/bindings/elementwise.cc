// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"

#include "stream/ports.h"

#include <gnuradio/cudsp/arithmetic.h>
#include <gnuradio/cudsp/samples.h>

namespace gr::cudsp::python {
namespace {

template <class Class>
void bind_constant(Class bound)
{
    using Block = Class::type;
    bound.def("set_k", &Block::set_k, py::arg("k"), without_gil()).def("k", &Block::k);
}

template <operation Op, class T>
void bind_arithmetic(py::module& scope)
{
    const std::string stem = Op == operation::add ? "add" : "multiply";
    const auto name = stream::typed_name<T, T>;
    if constexpr (!std::is_same_v<T, uint8_t>)
        scope.attr(name(stem, "v").c_str()) = bind_block<combine_blk<Op, T>, int>(
            scope, name(stem, ""), py::arg("vlen") = 1);
    bind_constant(bind_block<const_blk<Op, T>, T, int>(
        scope, name(stem + "_const", ""), py::arg("k"), py::arg("vlen") = 1));
    bind_constant(bind_block<const_v_blk<Op, T>, std::vector<T>>(
        scope, name(stem + "_const", "v"), py::arg("k")));
}

template <class... Types>
void bind_both_operations(py::module& scope)
{
    (bind_arithmetic<operation::add, Types>(scope), ...);
    (bind_arithmetic<operation::multiply, Types>(scope), ...);
}

template <class Block>
void bind_plain(py::module& scope, const char* name)
{
    bind_block<Block, int>(scope, name, py::arg("vlen") = 1);
}

template <class Block>
void bind_scaled(py::module& scope, const char* name, const char* first)
{
    bind_block<Block, bool, float>(scope, name, py::arg(first) = false,
                                   py::arg("scale_factor") = 1.0F)
        .def("set_scale_factor", &Block::set_scale_factor, py::arg("new_value"),
             without_gil());
}

void bind_samples(py::module& scope)
{
    bind_scaled<interleaved_char_to_complex>(scope, "interleaved_char_to_complex",
                                             "vector_input");
    bind_scaled<interleaved_uchar_to_complex>(scope, "interleaved_uchar_to_complex",
                                              "vector_input");
    bind_scaled<complex_to_interleaved_char>(scope, "complex_to_interleaved_char",
                                             "vector");
    bind_scaled<complex_to_interleaved_uchar>(scope, "complex_to_interleaved_uchar",
                                              "vector");
    bind_scaled<complex_to_interleaved_short>(scope, "complex_to_interleaved_short",
                                              "vector");
    using shorts = interleaved_short_to_complex;
    bind_block<shorts, bool, bool, float>(
        scope, "interleaved_short_to_complex", py::arg("vector_input") = false,
        py::arg("swap") = false, py::arg("scale_factor") = 1.0F)
        .def("set_scale_factor", &shorts::set_scale_factor, py::arg("new_value"),
             without_gil())
        .def("set_swap", &shorts::set_swap, py::arg("swap"), without_gil());
    bind_block<float_to_short, int, float>(scope, "float_to_short", py::arg("vlen") = 1,
                                           py::arg("scale") = 1.0F)
        .def("set_scale", &float_to_short::set_scale, py::arg("scale"), without_gil())
        .def("scale", &float_to_short::scale);
}

} // namespace

void bind_elementwise(py::module& scope)
{
    bind_both_operations<gr_complex, float, int32_t, int16_t>(scope);
    bind_arithmetic<operation::add, uint8_t>(scope);
    bind_plain<conjugate_cc>(scope, "conjugate_cc");
    bind_plain<multiply_conjugate_cc>(scope, "multiply_conjugate_cc");
    bind_plain<complex_to_mag>(scope, "complex_to_mag");
    bind_plain<complex_to_mag_squared>(scope, "complex_to_mag_squared");
    bind_plain<complex_to_arg>(scope, "complex_to_arg");
    bind_plain<complex_to_real>(scope, "complex_to_real");
    bind_plain<complex_to_imag>(scope, "complex_to_imag");
    bind_plain<complex_to_float>(scope, "complex_to_float");
    bind_plain<float_to_complex>(scope, "float_to_complex");
    bind_block<nlog10_ff, float, int, float>(scope, "nlog10_ff", py::arg("n") = 1.0F,
                                             py::arg("vlen") = 1, py::arg("k") = 0.0F);
    bind_block<rotator_cc, double, bool>(scope, "rotator_cc", py::arg("phase_inc") = 0.0,
                                         py::arg("tag_inc_updates") = false)
        .def("set_phase_inc", &rotator_cc::set_phase_inc, py::arg("phase_inc"),
             without_gil());
    bind_block<quadrature_demod_cf, float, int>(scope, "quadrature_demod_cf",
                                                py::arg("gain"), py::arg("vlen") = 1)
        .def("set_gain", &quadrature_demod_cf::set_gain, py::arg("gain"), without_gil())
        .def("gain", &quadrature_demod_cf::gain);
    bind_samples(scope);
}

} // namespace gr::cudsp::python
