// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "stream/ports.h"

#include <gnuradio/cudsp/iir.h>

namespace gr::cudsp::python {
namespace {

template <class Sample, class Tap>
void bind_filter(py::module& scope)
{
    using Block = iir_filter_blk<Sample, Tap>;
    bind_block<Block, std::vector<Tap>, std::vector<Tap>, bool>(
        scope, stream::typed_name<Sample, Sample, Tap>("iir_filter"),
        "An IIR filter, as in gnuradio.filter.", py::arg("fftaps"), py::arg("fbtaps"),
        py::arg("oldstyle") = true)
        .def("set_taps", &Block::set_taps, py::arg("fftaps"), py::arg("fbtaps"),
             without_gil());
}

} // namespace

void bind_iir(py::module& scope)
{
    bind_filter<float, double>(scope);
    bind_filter<gr_complex, double>(scope);
}

} // namespace gr::cudsp::python
