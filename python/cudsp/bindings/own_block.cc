// SPDX-License-Identifier: GPL-3.0-or-later
// The base of blocks that are written in Python.
#include "binder.h"

#include "cuda/default_stream.h"
#include "engine/arguments.h"
#include "stream/exit_guard.h"
#include "stream/runner.h"

namespace gr::cudsp::python {
namespace {

/// A thread that is in Python when the interpreter ends takes the process down.
void halt_before_python_ends()
{
    const py::gil_scoped_acquire held;
    if (static bool registered = false; !std::exchange(registered, true))
        py::module::import("atexit").attr("register")(
            py::cpp_function(stream::exit_guard::begin_exit, without_gil()));
}

class python_block final : public block
{
public:
    python_block(const std::string& name,
                 const std::vector<int>& in_sizes,
                 const std::vector<int>& out_sizes,
                 const flow& rate,
                 const placement& where)
        : block(name, signature_of(in_sizes), signature_of(out_sizes), rate, where)
    {
        runner().keep_rate_whole();
        halt_before_python_ends();
        set_engine([this](bool cuda) {
            const work_function call = [this, cuda](const batch& work,
                                                    native_queue /*queue*/) {
                call_work(work, cuda);
            };
            if constexpr (CUDSP_WITH_CUDA)
                if (cuda)
                    return described("Python", cuda::on_default_stream(call));
            return described("Python", std::make_unique<function_engine>(call));
        });
    }

    /// The Python object, which holds this one.
    py::object owner;
    bool has_start_or_stop = false;

private:
    static io_signature::sptr signature_of(const std::vector<int>& sizes)
    {
        const auto count = static_cast<int>(sizes.size());
        return count == 0 ? io_signature::make(0, 0, 0)
                          : io_signature::makev(count, count, sizes);
    }

    void on_start() override
    {
        if (has_start_or_stop)
            in_python([this] { owner.attr("start")(); });
    }

    void on_stop() override
    {
        if (has_start_or_stop)
            in_python([this] { owner.attr("stop")(); });
    }

    void call_work(const batch& work, bool cuda) const
    {
        const auto addresses = [](const auto& pointers) {
            py::list all;
            for (const void* pointer : pointers)
                all.append(reinterpret_cast<uintptr_t>(pointer));
            return all;
        };
        in_python([&] {
            owner.attr("_call_work")(addresses(work.inputs), work.consumed,
                                     addresses(work.outputs), work.produced, cuda);
        });
    }

    static void in_python(const auto& call)
    {
        const py::gil_scoped_acquire held;
        try {
            call();
        } catch (const py::error_already_set& error) {
            throw std::runtime_error(error.what());
        }
    }
};

/// The block of a Python object, unless a flowgraph holds it too.
python_block* unshared_block(PyObject* self)
{
    const auto held =
        reinterpret_cast<py::detail::instance*>(self)->get_value_and_holder();
    auto* block = held.holder_constructed() ? held.value_ptr<python_block>() : nullptr;
    return block && block->weak_from_this().use_count() == 1 ? block : nullptr;
}

/// The garbage collector sees the cycle only once no flowgraph needs it.
void show_cycle_to_collector(PyHeapTypeObject* heap_type)
{
    PyTypeObject& type = heap_type->ht_type;
    type.tp_flags |= Py_TPFLAGS_HAVE_GC;
    type.tp_traverse = [](PyObject* self, visitproc visit, void* arg) {
        Py_VISIT(Py_TYPE(self));
        if (const auto* block = unshared_block(self))
            Py_VISIT(block->owner.ptr());
        return 0;
    };
    type.tp_clear = [](PyObject* self) {
        if (auto* block = unshared_block(self))
            block->owner = {};
        return 0;
    };
}

} // namespace

void bind_own_block(py::module& scope)
{
    block_class<python_block> bound(scope, "_python_block", py::multiple_inheritance(),
                                    py::custom_type_setup(show_cycle_to_collector));
    add_constructor<std::string, std::vector<int>, std::vector<int>, int, int>(
        bound,
        [](const std::string& name, const std::vector<int>& in_sizes,
           const std::vector<int>& out_sizes, int interpolation, int decimation,
           const placement& where) {
            const arguments check(name);
            const flow rate{check.in_range("interpolation", interpolation, 1),
                            check.in_range("decimation", decimation, 1)};
            return gnuradio::make_block_sptr<python_block>(name, in_sizes, out_sizes,
                                                           rate, where);
        },
        py::arg("name"), py::arg("in_sizes"), py::arg("out_sizes"),
        py::arg("interpolation"), py::arg("decimation"));
    bound.def("_set_owner",
              [](python_block& self, py::object owner, bool has_start_or_stop) {
                  self.owner = std::move(owner);
                  self.has_start_or_stop = has_start_or_stop;
              });
}

} // namespace gr::cudsp::python
