// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "arrays.h"
#include "documented.h"

#include <gnuradio/cudsp/block.h>

#include <pybind11/pybind11.h>

namespace gr::cudsp::python {

/// For calls that plan or wait, so that Python blocks keep running meanwhile.
using without_gil = py::call_guard<py::gil_scoped_release>;

template <class Block>
using block_class = documented_class<Block, block, std::shared_ptr<Block>>;

/// Adds a constructor that calls `make`, with its placement as the keywords `backend` and
/// `device`. `Arguments` are the types of the parameters before it, which `names` name.
template <class... Arguments, class Class, class Make, class... Names>
void add_constructor(Class& bound, Make make, const Names&... names)
{
    const auto construct = [make](const Arguments&... arguments,
                                  const std::string& backend, int device) {
        const py::gil_scoped_release released;
        return make(arguments..., placement{backend, device});
    };
    bound.def_init(construct, names..., py::kw_only(), py::arg("backend") = "",
                   py::arg("device") = -1);
}

/// Binds a block with its make().
template <class Block, class... Arguments, class... Names>
block_class<Block>
bind_block(py::module& scope, const std::string& name, const Names&... names)
{
    block_class<Block> bound(scope, name.c_str(), py::multiple_inheritance());
    add_constructor<Arguments...>(bound, &Block::make, names...);
    return bound;
}

template <class Class>
void bind_thread_count(Class bound)
{
    using Block = Class::type;
    bound.def("set_nthreads", &Block::set_nthreads, py::arg("n"))
        .def("nthreads", &Block::nthreads);
}

void bind_convolve(py::module& scope);
void bind_elementwise(py::module& scope);
void bind_fft(py::module& scope);
void bind_file(py::module& scope);
void bind_fir(py::module& scope);
void bind_iir(py::module& scope);
void bind_own_block(py::module& scope);
void bind_streams(py::module& scope);

} // namespace gr::cudsp::python
