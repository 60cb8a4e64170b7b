// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"

#include "cuda/memory.h"
#include "suite.h"

#include <algorithm>

namespace gr::cudsp::test {
namespace {

/// Floats in the target's memory, between guards of NaN.
class guarded
{
public:
    explicit guarded(std::vector<float> values) : d_count(values.size())
    {
        values.insert(values.begin(), guard, NAN);
        values.insert(values.end(), guard, NAN);
        d_bytes = target_memory().allocate(values.size() * sizeof(float));
        transfer(d_bytes.get(), values.data(), values.size() * sizeof(float), nullptr);
    }

    float* data() const { return reinterpret_cast<float*>(d_bytes.get()) + guard; }

    /// A copy from the device to pageable memory waits for the work before it.
    std::vector<float> read() const
    {
        std::vector<float> all(d_count + 2 * guard);
        transfer(all.data(), d_bytes.get(), all.size() * sizeof(float), nullptr);
        for (size_t i = 0; i < guard; ++i)
            CPPUNIT_ASSERT_MESSAGE("wrote outside the output",
                                   std::isnan(all[i]) &&
                                       std::isnan(all[all.size() - 1 - i]));
        return {all.begin() + guard, all.end() - guard};
    }

private:
    static constexpr size_t guard = 62;
    size_t d_count;
    std::shared_ptr<std::byte> d_bytes;
};

} // namespace

bool on_cuda() { return target() == "gpu" || target() == "emulator"; }

const memory& target_memory()
{
    if constexpr (CUDSP_WITH_CUDA)
        if (on_cuda())
            return cuda::device_memory();
    return host_memory();
}

void transfer(void* to, const void* from, size_t bytes, native_queue queue)
{
    if constexpr (CUDSP_WITH_CUDA)
        if (on_cuda())
            return cuda::transfer(to, from, bytes, queue);
    host_memory().copy({to, 0, from, 0, bytes, 1}, queue);
}

driver::driver(std::unique_ptr<engine> worker, const ports& shape)
    : d_engine(std::move(worker)), d_ports(shape)
{
    restart(start_kind::fresh);
}

std::vector<signal> driver::feed_all(const std::vector<signal>& inputs,
                                     const std::vector<size_t>& batches)
{
    d_waiting.resize(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
        d_waiting[i].insert(d_waiting[i].end(), inputs[i].begin(), inputs[i].end());
    const size_t length = d_ports.vector_length;
    std::vector<signal> outputs(d_ports.outputs);
    size_t taken = 0;
    for (size_t turn = 0;; ++turn) {
        const counts offer{d_waiting[0].size() / length - taken,
                           batches[turn % batches.size()]};
        const auto step = d_cutter.step(d_position, offer, d_engine->largest_batch(), 1);
        if (step.empty())
            break;

        // Each batch has memory of its own, so an engine cannot lean on the one before.
        batch work{
            {}, {}, step.in, step.out, d_position.out, d_cutter.phase_at(d_position)};
        std::vector<guarded> in;
        std::vector<guarded> out;
        for (const auto& waiting : d_waiting) {
            const auto part = slice(waiting, taken * length, (taken + step.in) * length);
            work.inputs.push_back(
                in.emplace_back(to_floats(part, d_ports.complex_in)).data());
        }
        const std::vector<float> blank(step.out * length * (d_ports.complex_out ? 2 : 1),
                                       NAN);
        while (out.size() < outputs.size())
            work.outputs.push_back(out.emplace_back(blank).data());
        d_engine->run(work, nullptr);

        for (size_t i = 0; i < outputs.size(); ++i) {
            const auto made = from_floats(out[i].read(), d_ports.complex_out);
            outputs[i].insert(outputs[i].end(), made.begin(), made.end());
        }
        d_position = d_position + step;
        taken += step.in;
    }
    for (auto& waiting : d_waiting)
        waiting = slice(waiting, taken * length, waiting.size());
    return outputs;
}

void driver::replace(std::unique_ptr<engine> next)
{
    next->inherit(*d_engine, nullptr);
    d_engine = std::move(next);
}

void driver::restart(start_kind kind)
{
    d_engine->restart(kind);
    d_cutter = cutter(d_ports.rate, true, d_engine->lead_in(kind));
    d_position = {};
    d_waiting.clear();
}

std::vector<size_t> random_batches(size_t largest)
{
    static std::mt19937 random(2);
    std::uniform_real_distribution<double> exponent(0, std::log(largest + 1));
    std::vector<size_t> sizes(61);
    std::generate(sizes.begin(), sizes.end(),
                  [&] { return static_cast<size_t>(std::exp(exponent(random))); });
    return sizes;
}

} // namespace gr::cudsp::test
