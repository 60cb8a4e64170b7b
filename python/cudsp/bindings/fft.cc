// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"

#include <gnuradio/cudsp/fft.h>

namespace gr::cudsp::python {

void bind_fft(py::module& scope)
{
    auto bound = bind_block<fft_vcc, int, bool, std::vector<float>, bool, int>(
        scope, "fft_vcc", "An unscaled FFT of each vector, as fft.fft_vcc.",
        py::arg("fft_size"), py::arg("forward"), py::arg("window"),
        py::arg("shift") = false, py::arg("nthreads") = 1);
    bound.def("set_window", &fft_vcc::set_window, py::arg("window"), without_gil());
    bind_thread_count(bound);
}

} // namespace gr::cudsp::python
