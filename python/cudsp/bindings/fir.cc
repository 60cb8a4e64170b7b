// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "stream/ports.h"

#include <gnuradio/cudsp/convolver.h>
#include <gnuradio/cudsp/freq_xlating.h>
#include <gnuradio/cudsp/resampler.h>

#include <pybind11/stl/filesystem.h>

namespace gr::cudsp::python {
namespace {

using py::arg;
using std::filesystem::path;

template <class Block>
using taps_of = std::vector<typename Block::tap_type>;

template <class Block>
std::string name_of(const char* stem)
{
    return stream::typed_name<typename Block::input_type, typename Block::output_type,
                              typename Block::tap_type>(stem);
}

template <class Class>
Class with_taps(Class bound)
{
    using Block = Class::type;
    return bound.def("set_taps", &Block::set_taps, arg("taps"), without_gil())
        .def("taps", &Block::taps, without_gil());
}

/// Binds a fir_block.
template <class Block, class... Arguments, class... Names>
auto bind_filter(py::module& scope, const char* stem, const Names&... names)
{
    return with_taps(
               bind_block<Block, Arguments...>(scope, name_of<Block>(stem), names...))
        .def("interpolation", &Block::interpolation, without_gil())
        .def("decimation", &Block::decimation, without_gil());
}

template <class In, class Out, class Tap>
void bind_direct_filters(py::module& scope)
{
    using taps = std::vector<Tap>;
    bind_filter<fir_filter_blk<In, Out, Tap>, int, taps>(scope, "fir_filter",
                                                         arg("decimation"), arg("taps"));
    bind_filter<interp_fir_filter<In, Out, Tap>, int, taps>(
        scope, "interp_fir_filter", arg("interpolation"), arg("taps"));
    bind_filter<rational_resampler<In, Out, Tap>, int, int, taps, float>(
        scope, "rational_resampler", arg("interpolation"), arg("decimation"),
        arg("taps") = taps{}, arg("fractional_bw") = 0.0);
}

template <class Block>
auto bind_xlating(py::module& scope,
                  const char* stem,
                  const char* decimation,
                  const char* rate)
{
    return bind_filter<Block, int, taps_of<Block>, double, double>(
               scope, stem, arg(decimation), arg("taps"), arg("center_freq"), arg(rate))
        .def("set_center_freq", &Block::set_center_freq, arg("center_freq"),
             without_gil())
        .def("center_freq", &Block::center_freq, without_gil());
}

template <class In>
void bind_xlating_filters(py::module& scope)
{
    const char* stem = "freq_xlating_fir_filter";
    bind_xlating<freq_xlating_fir_filter<In, gr_complex, float>>(
        scope, stem, "decimation", "sampling_freq");
    bind_xlating<freq_xlating_fir_filter<In, gr_complex, gr_complex>>(
        scope, stem, "decimation", "sampling_freq");
}

template <class Block>
void bind_arb_resampler(py::module& scope)
{
    with_taps(bind_block<Block, float, taps_of<Block>, int>(
                  scope, name_of<Block>("pfb_arb_resampler"), arg("rate"), arg("taps"),
                  arg("filter_size") = 32))
        .def("print_taps", &Block::print_taps)
        .def("taps_per_filter", &Block::taps_per_filter)
        .def("set_rate", &Block::set_rate, arg("rate"), without_gil())
        .def("set_phase", &Block::set_phase, arg("ph"), without_gil())
        .def("phase", &Block::phase)
        .def("interpolation_rate", &Block::interpolation_rate)
        .def("decimation_rate", &Block::decimation_rate)
        .def("fractional_rate", &Block::fractional_rate)
        .def("group_delay", &Block::group_delay)
        .def("phase_offset", &Block::phase_offset, arg("freq"), arg("fs"));
}

template <class Sample, class Tap>
void bind_convolvers(py::module& scope)
{
    using one = convolver<Sample, Tap>;
    auto single = bind_filter<one, std::vector<Tap>, int>(scope, "convolver", arg("taps"),
                                                          arg("partition") = 0);
    single.def("fade_to", &one::fade_to, arg("taps"), arg("samples"), without_gil());
    add_constructor<path, int>(single, &one::from_file, docstring<one>("from_file"),
                               arg("taps"), arg("partition") = 0);

    using many = matrix_convolver<Sample, Tap>;
    auto matrix = with_taps(bind_block<many, typename many::matrix, int>(
        scope, name_of<many>("matrix_convolver"), arg("taps"), arg("partition") = 0));
    matrix.def("fade_to", &many::fade_to, arg("taps"), arg("samples"), without_gil());
    add_constructor<path, int, int>(matrix, &many::from_file,
                                    docstring<many>("from_file"), arg("taps"),
                                    arg("partition") = 0, arg("inputs") = 1);
}

/// The blocks that come as ccc, ccf and fff.
template <class Sample, class Tap>
void bind_common_types(py::module& scope)
{
    bind_direct_filters<Sample, Sample, Tap>(scope);
    bind_thread_count(
        bind_filter<fft_filter_blk<Sample, Sample, Tap>, int, std::vector<Tap>, int>(
            scope, "fft_filter", arg("decimation"), arg("taps"), arg("nthreads") = 1));
    bind_arb_resampler<pfb_arb_resampler<Sample, Tap>>(scope);
    bind_convolvers<Sample, Tap>(scope);
}

template <class Sample>
void bind_dc_blocker(py::module& scope)
{
    bind_block<dc_blocker<Sample>, int, bool>(
        scope, stream::typed_name<Sample, Sample>("dc_blocker"), arg("D"),
        arg("long_form") = true)
        .def("group_delay", &dc_blocker<Sample>::group_delay);
}

} // namespace

void bind_fir(py::module& scope)
{
    bind_common_types<gr_complex, gr_complex>(scope);
    bind_common_types<gr_complex, float>(scope);
    bind_common_types<float, float>(scope);
    bind_direct_filters<float, gr_complex, gr_complex>(scope);
    bind_direct_filters<float, int16_t, float>(scope);
    bind_direct_filters<int16_t, gr_complex, gr_complex>(scope);

    bind_xlating_filters<gr_complex>(scope);
    bind_xlating_filters<float>(scope);
    bind_xlating_filters<int16_t>(scope);
    bind_thread_count(bind_xlating<freq_xlating_fft_filter_ccc>(
        scope, "freq_xlating_fft_filter", "decim", "samp_rate"));

    bind_dc_blocker<gr_complex>(scope);
    bind_dc_blocker<float>(scope);
    py::module::import("gnuradio.fft"); // For the windows' names.
    bind_block<hilbert_fc, int, gr::fft::window::win_type, double>(
        scope, "hilbert_fc", arg("ntaps"), arg("window") = gr::fft::window::WIN_HAMMING,
        arg("param") = 6.76);

    scope.def(
        "read_response", [](const path& file) { return read_response(file); },
        arg("path"), without_gil(), docstring("", "read_response"));
}

} // namespace gr::cudsp::python
