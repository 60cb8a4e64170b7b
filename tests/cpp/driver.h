// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/flow.h"
#include "engine/memory.h"
#include "reference.h"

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

/// Takes the scheduler's place around an engine.
class driver
{
public:
    struct ports {
        bool complex_in = true;
        bool complex_out = complex_in;
        flow rate{};
        size_t vector_length = 1;
        size_t outputs = 1;
    };

    driver(std::unique_ptr<engine> worker, const ports& shape);

    /// Feeds the input in batches of the given output counts, repeated as needed. Input
    /// that makes no output yet is kept for the next call.
    std::vector<signal> feed_all(const std::vector<signal>& inputs,
                                 const std::vector<size_t>& batches);

    signal feed(const signal& input, const std::vector<size_t>& batches)
    {
        return feed_all({input}, batches).front();
    }

    void replace(std::unique_ptr<engine> next);
    void restart(start_kind kind);

private:
    std::unique_ptr<engine> d_engine;
    ports d_ports;
    cutter d_cutter;
    counts d_position;
    std::vector<signal> d_waiting;
};

/// Batch sizes from 1 to `largest`, evenly spread in their logarithm.
std::vector<size_t> random_batches(size_t largest);

} // namespace gr::cudsp::test
