// SPDX-License-Identifier: GPL-3.0-or-later
// The blocks that regroup, sum and split streams.
#include "binder.h"

#include "stream/ports.h"

#include <gnuradio/cudsp/channels.h>
#include <gnuradio/cudsp/shape.h>
#include <gnuradio/cudsp/sums.h>

namespace gr::cudsp::python {
namespace {

template <class Block>
void bind_regrouping(py::module& scope, const char* name, const char* count)
{
    bind_block<Block, int64_t, int64_t>(scope, name, py::arg("itemsize"), py::arg(count));
}

void bind_shape(py::module& scope)
{
    bind_regrouping<stream_to_vector>(scope, "stream_to_vector", "nitems_per_block");
    bind_regrouping<vector_to_stream>(scope, "vector_to_stream", "nitems_per_block");
    bind_regrouping<stream_to_streams>(scope, "stream_to_streams", "nstreams");
    bind_regrouping<vector_to_streams>(scope, "vector_to_streams", "nstreams");
    bind_block<keep_one_in_n, int64_t, int>(scope, "keep_one_in_n", py::arg("itemsize"),
                                            py::arg("n"))
        .def("set_n", &keep_one_in_n::set_n, py::arg("n"), without_gil());
    bind_block<delay, int64_t, int>(scope, "delay", py::arg("itemsize"), py::arg("delay"))
        .def("set_dly", &delay::set_dly, py::arg("d"), without_gil())
        .def("dly", &delay::dly);
    bind_block<head, int64_t, uint64_t>(scope, "head", py::arg("sizeof_stream_item"),
                                        py::arg("nitems"))
        .def("reset", &head::reset)
        .def("set_length", &head::set_length, py::arg("nitems"));
}

template <class T>
void bind_sums(py::module& scope)
{
    bind_block<integrate<T>, int, int>(scope, stream::typed_name<T, T>("integrate"),
                                       py::arg("decim"), py::arg("vlen") = 1);
    using Block = moving_average<T>;
    bind_block<Block, int, T, int, int>(scope, stream::typed_name<T, T>("moving_average"),
                                        py::arg("length"), py::arg("scale"),
                                        py::arg("max_iter") = 4096, py::arg("vlen") = 1)
        .def("set_length_and_scale", &Block::set_length_and_scale, py::arg("length"),
             py::arg("scale"), without_gil())
        .def("set_length", &Block::set_length, py::arg("length"), without_gil())
        .def("set_scale", &Block::set_scale, py::arg("scale"), without_gil())
        .def("length", &Block::length)
        .def("scale", &Block::scale);
}

template <class Class>
Class bind_taps(Class bound)
{
    using Block = Class::type;
    return bound.def("set_taps", &Block::set_taps, py::arg("taps"), without_gil())
        .def("taps", &Block::taps);
}

template <class Class>
void bind_channelizer(Class bound)
{
    using Block = Class::type;
    bind_taps(std::move(bound))
        .def("print_taps", &Block::print_taps)
        .def("set_channel_map", &Block::set_channel_map, py::arg("map"), without_gil())
        .def("channel_map", &Block::channel_map);
}

template <class Sample, class Tap>
void bind_vector_filter(py::module& scope)
{
    bind_taps(bind_block<vector_fir_filter<Sample, Tap>, int, std::vector<Tap>, int, int>(
        scope, stream::typed_name<Sample, Sample, Tap>("vector_fir_filter"),
        py::arg("decimation"), py::arg("taps"), py::arg("vlen"),
        py::arg("interpolation") = 1));
}

} // namespace

void bind_streams(py::module& scope)
{
    bind_shape(scope);
    bind_sums<gr_complex>(scope);
    bind_sums<float>(scope);
    bind_sums<int32_t>(scope);
    bind_sums<int16_t>(scope);
    bind_channelizer(bind_block<pfb_channelizer_ccf, int, std::vector<float>, float>(
        scope, "pfb_channelizer_ccf", py::arg("numchans"), py::arg("taps"),
        py::arg("oversample_rate")));
    bind_channelizer(bind_block<vector_channelizer_ccf, int, std::vector<float>, float,
                                std::vector<int>>(
        scope, "vector_channelizer_ccf", py::arg("numchans"), py::arg("taps"),
        py::arg("oversample_rate") = 1.0F, py::arg("channel_map") = std::vector<int>{}));
    bind_vector_filter<gr_complex, gr_complex>(scope);
    bind_vector_filter<gr_complex, float>(scope);
    bind_vector_filter<float, float>(scope);
}

} // namespace gr::cudsp::python
