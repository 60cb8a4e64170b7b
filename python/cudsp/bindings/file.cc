// SPDX-License-Identifier: GPL-3.0-or-later
#include "binder.h"
#include "file/recording.h"

#include <gnuradio/cudsp/file_source.h>

#include <pybind11/stl/filesystem.h>

namespace gr::cudsp::python {

void bind_file(py::module& scope)
{
    documented_class<capture>(scope, "capture")
        .def_readonly("start", &capture::start)
        .def_readonly("frequency", &capture::frequency)
        .def_readonly("datetime", &capture::datetime);
    documented_class<recording_info>(scope, "recording_info")
        .def_readonly("container", &recording_info::container)
        .def_readonly("datatype", &recording_info::datatype)
        .def_readonly("is_complex", &recording_info::is_complex)
        .def_readonly("channels", &recording_info::channels)
        .def_readonly("sample_rate", &recording_info::sample_rate)
        .def_readonly("length", &recording_info::length)
        .def_readonly("captures", &recording_info::captures)
        .def_property_readonly(
            "files",
            [](const recording_info& info) {
                py::list names;
                for (const auto& name : info.files)
                    names.append(py::str(py::cast(std::filesystem::path(name))));
                return names;
            },
            docstring<recording_info>("files"));

    documented_class<file_source, hier_block2, file_source::sptr> bound(
        scope, "file_source", py::multiple_inheritance());
    add_constructor<std::filesystem::path, std::string, bool, std::string>(
        bound, &file_source::make, py::arg("path"), py::arg("format") = "",
        py::arg("repeat") = false, py::arg("output") = "");
    bound.def("info", &file_source::info)
        .def("position", &file_source::position)
        .def("flaw", &file_source::flaw)
        .def("backend", &file_source::backend)
        .def("statistics", &file_source::statistics);

    scope.def("_format_in_name", [](const std::filesystem::path& path) {
        return file::format_in_name(path);
    });
}

} // namespace gr::cudsp::python
