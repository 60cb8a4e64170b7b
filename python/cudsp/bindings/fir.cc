// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "stream/ports.h"

#include <gnuradio/cudsp/fir.h>

namespace gr::cudsp::python {
namespace {

template <class Class>
Class with_taps(Class bound)
{
    using Block = typename Class::type;
    return bound.def("set_taps", &Block::set_taps, py::arg("taps"), without_gil())
        .def("taps", &Block::taps, without_gil());
}

template <class In, class Out, class Tap>
void bind_filters(py::module& scope)
{
    using direct = fir_filter_blk<In, Out, Tap>;
    with_taps(bind_block<direct, int, std::vector<Tap>>(
                  scope, stream::typed_name<In, Out, Tap>("fir_filter"),
                  "A decimating FIR filter, as in gnuradio.filter.",
                  py::arg("decimation"), py::arg("taps")))
        .def("decimation", &direct::decimation);

    using fast = fft_filter_blk<In, Out, Tap>;
    bind_thread_count(
        with_taps(bind_block<fast, int, std::vector<Tap>, int>(
                      scope, stream::typed_name<In, Out, Tap>("fft_filter"),
                      "A decimating FIR filter, as in gnuradio.filter.",
                      py::arg("decimation"), py::arg("taps"), py::arg("nthreads") = 1))
            .def("decimation", &fast::decimation));
}

} // namespace

void bind_fir(py::module& scope)
{
    bind_filters<gr_complex, gr_complex, gr_complex>(scope);
    bind_filters<gr_complex, gr_complex, float>(scope);
    bind_filters<float, float, float>(scope);
    with_taps(bind_block<convolver_fff, std::vector<float>, int>(
        scope, "convolver_fff", "Partitioned convolution with a long response.",
        py::arg("taps"), py::arg("partition") = 0));
}

} // namespace gr::cudsp::python
