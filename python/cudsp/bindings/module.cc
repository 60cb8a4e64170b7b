// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"

PYBIND11_MODULE(cudsp_python, scope)
{
    using namespace gr::cudsp;
    py::module::import("gnuradio.gr");

    py::class_<block, gr::block, gr::basic_block, std::shared_ptr<block>>(
        scope, "block", "The base of every block in this module.")
        .def("backend", &block::backend, R"(Where the block runs: "gpu" or "cpu".)");

    python::bind_convolve(scope);
    python::bind_fft(scope);
    python::bind_fir(scope);
    python::bind_iir(scope);
}
