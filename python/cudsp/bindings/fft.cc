// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "fft/spec.h"
#include "stream/ports.h"

#include <gnuradio/cudsp/fft.h>
#include <gnuradio/cudsp/power_spectrum.h>

namespace gr::cudsp::python {
namespace {

template <class In, class Real>
void bind_transform(py::module& scope)
{
    using Block = fft_blk<In, Real>;
    auto bound = bind_block<Block, int, bool, std::vector<Real>, bool, int>(
        scope, stream::typed_name<In, std::complex<Real>>("fft", "v"),
        py::arg("fft_size"), py::arg("forward"), py::arg("window"),
        py::arg("shift") = false, py::arg("nthreads") = 1);
    bound.def("set_window", &Block::set_window, py::arg("window"), without_gil());
    bind_thread_count(bound);
}

template <class Block>
void bind_real_transform(py::module& scope, const char* name)
{
    bind_block<Block, int, std::vector<float>>(scope, name, py::arg("fft_size"),
                                               py::arg("window") = std::vector<float>{})
        .def("set_window", &Block::set_window, py::arg("window"), without_gil());
}

template <class Sample>
void bind_spectrum(py::module& scope)
{
    using Block = power_spectrum_blk<Sample>;
    const spectrum_options usual;
    block_class<Block> bound(scope,
                             stream::typed_name<Sample, float>("power_spectrum").c_str(),
                             py::multiple_inheritance());
    add_constructor<int, std::vector<float>, int, int64_t, bool, bool, double, bool,
                    bool>(
        bound,
        [](int fft_size, const std::vector<float>& window, int averages, int64_t overlap,
           bool peak_hold, bool decibels, double samp_rate, bool shift, bool two_sided,
           const placement& where) {
            return Block::make(
                fft_size, window,
                {averages, overlap, peak_hold, decibels, samp_rate, shift, two_sided},
                where);
        },
        py::arg("fft_size"), py::arg("window"), py::arg("averages") = usual.averages,
        py::arg("overlap") = usual.overlap, py::arg("peak_hold") = usual.peak_hold,
        py::arg("decibels") = usual.decibels, py::arg("samp_rate") = usual.samp_rate,
        py::arg("shift") = usual.shift, py::arg("two_sided") = usual.two_sided);
    bound.def("set_window", &Block::set_window, py::arg("window"), without_gil())
        .def("set_averages", &Block::set_averages, py::arg("averages"), without_gil())
        .def("set_overlap", &Block::set_overlap, py::arg("overlap"), without_gil())
        .def("set_peak_hold", &Block::set_peak_hold, py::arg("peak_hold"), without_gil())
        .def("set_samp_rate", &Block::set_samp_rate, py::arg("samp_rate"), without_gil());
}

} // namespace

void bind_fft(py::module& scope)
{
    scope.attr("LARGEST_FFT") = fft::max_size;
    bind_transform<gr_complex, float>(scope);
    bind_transform<float, float>(scope);
    bind_transform<gr_complexd, double>(scope);
    bind_real_transform<rfft_vfc>(scope, "rfft_vfc");
    bind_real_transform<irfft_vcf>(scope, "irfft_vcf");
    bind_spectrum<gr_complex>(scope);
    bind_spectrum<float>(scope);
}

} // namespace gr::cudsp::python
