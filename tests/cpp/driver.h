// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/memory.h"
#include "reference.h"
#include "stream/flow.h"

namespace gr::cudsp::test {

/// Whether the target runs the CUDA engines.
bool on_cuda();

/// The memory that its engines work in, and a copy within, to or from it.
const memory& target_memory();
void transfer(void* to, const void* from, size_t bytes, native_queue queue);

template <class Spec>
std::unique_ptr<engine> make_engine(const Spec& spec)
{
    if constexpr (CUDSP_WITH_CUDA)
        if (on_cuda())
            return make_gpu_engine(spec);
    return make_cpu_engine(spec);
}

/// Takes the scheduler's place around an engine with one input and one output.
class driver
{
public:
    struct ports {
        bool complex = true;
        stream::flow rate{};
        size_t vector_length = 1;
    };

    driver(std::unique_ptr<engine> worker, const ports& shape);

    /// Feeds the input in batches of the given output counts, repeated as needed. Input
    /// that makes no output yet is kept for the next call.
    signal feed(const signal& input, const std::vector<size_t>& batches);

    void replace(std::unique_ptr<engine> next);
    void restart(start_kind kind);

private:
    std::unique_ptr<engine> d_engine;
    ports d_ports;
    stream::cutter d_cutter;
    stream::counts d_position;
    signal d_waiting;
};

/// Batch sizes from 1 to `largest`, evenly spread in their logarithm.
std::vector<size_t> random_batches(size_t largest);

} // namespace gr::cudsp::test
