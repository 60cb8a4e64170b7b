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
    host_memory().copy(to, from, bytes, queue);
}

driver::driver(std::unique_ptr<engine> worker, const ports& shape)
    : d_engine(std::move(worker)), d_ports(shape)
{
    restart(start_kind::fresh);
}

signal driver::feed(const signal& input, const std::vector<size_t>& batches)
{
    d_waiting.insert(d_waiting.end(), input.begin(), input.end());
    const size_t length = d_ports.vector_length;
    signal output;
    size_t taken = 0;
    for (size_t turn = 0;; ++turn) {
        const stream::counts offer{d_waiting.size() / length - taken,
                                   batches[turn % batches.size()]};
        const auto step = d_cutter.step(d_position, offer, offer, 1);
        if (step.empty())
            break;
        // Each batch has memory of its own, so an engine cannot lean on the one before.
        const guarded in(
            to_floats(slice(d_waiting, taken * length, (taken + step.in) * length),
                      d_ports.complex));
        const guarded out(
            std::vector<float>(step.out * length * (d_ports.complex ? 2 : 1), NAN));
        d_engine->run({{in.data()}, {out.data()}, step.in, step.out, d_position.out},
                      nullptr);
        const auto made = from_floats(out.read(), d_ports.complex);
        output.insert(output.end(), made.begin(), made.end());
        d_position = d_position + step;
        taken += step.in;
    }
    d_waiting = slice(d_waiting, taken * length, d_waiting.size());
    return output;
}

void driver::replace(std::unique_ptr<engine> next)
{
    next->inherit(*d_engine, nullptr);
    d_engine = std::move(next);
}

void driver::restart(start_kind kind)
{
    d_cutter = stream::cutter(d_ports.rate, true, d_engine->restart(kind, nullptr));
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
