// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"

#include "cuda/memory.h"
#include "suite.h"

#include <algorithm>
#include <cstring>

namespace gr::cudsp::test {
namespace {

/// Calls `use` with a zero of the element's type.
template <size_t Index = 0, class Use>
void with_type(element kind, Use use)
{
    if (static_cast<size_t>(kind) == Index)
        use(std::tuple_element_t<Index, element_types>{});
    else if constexpr (Index + 1 < std::tuple_size_v<element_types>)
        with_type<Index + 1>(kind, use);
}

/// Samples in the target's memory, between guards, and no better aligned than they need.
class guarded
{
public:
    /// Where no values are given, the memory is full of NaN, as the guards are.
    guarded(element kind, size_t count, const signal& values = {})
        : d_kind(kind), d_count(count)
    {
        static size_t turn = 0;
        d_guard += ++turn / 3 % 2;
        with_type(kind, [&](auto zero) {
            using T = decltype(zero);
            d_size = sizeof(T);
            std::vector<T> all(count + 2 * d_guard);
            std::memset(static_cast<void*>(all.data()), unset, all.size() * sizeof(T));
            std::ranges::transform(values, &all[d_guard], [](exact value) {
                if constexpr (std::is_arithmetic_v<T>)
                    return static_cast<T>(value.real());
                else
                    return T(value);
            });
            d_bytes = target_memory().allocate(all.size() * sizeof(T));
            transfer(d_bytes.get(), all.data(), all.size() * sizeof(T), nullptr);
        });
    }

    void* data() const { return d_bytes.get() + d_guard * d_size; }

    /// A copy from the device to pageable memory waits for the work before it.
    void append_to(signal& values) const
    {
        with_type(d_kind, [&](auto zero) {
            std::vector<decltype(zero)> all(d_count + 2 * d_guard);
            transfer(all.data(), d_bytes.get(), all.size() * d_size, nullptr);
            const auto* bytes = reinterpret_cast<const uint8_t*>(all.data());
            for (size_t i = 0; i < d_guard * d_size; ++i)
                CPPUNIT_ASSERT_MESSAGE("wrote outside the output",
                                       bytes[i] == unset &&
                                           bytes[all.size() * d_size - 1 - i] == unset);
            values.insert(values.end(), &all[d_guard], &all[d_guard + d_count]);
        });
    }

private:
    static constexpr uint8_t unset = 0xff;
    element d_kind;
    size_t d_count;
    size_t d_size = 0;
    size_t d_guard = 61;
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

driver::driver(std::unique_ptr<engine> worker, shape ports)
    : d_engine(std::move(worker)), d_ports(std::move(ports))
{
    restart(start_kind::fresh);
}

std::vector<signal> driver::feed_all(const std::vector<signal>& inputs,
                                     const std::vector<size_t>& batches)
{
    d_waiting.resize(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
        d_waiting[i].insert(d_waiting[i].end(), inputs[i].begin(), inputs[i].end());
    // Under compute-sanitizer, thousands of small batches would take too long.
    const size_t most_turns = std::getenv("CUDSP_TEST_FEW_BATCHES") ? 3 : SIZE_MAX;
    std::vector<signal> outputs(d_ports.out.size());
    size_t taken = 0;
    for (size_t turn = 0;; ++turn) {
        const counts offer{d_waiting[0].size() / d_ports.in[0].length - taken,
                           turn < most_turns ? batches[turn % batches.size()]
                                             : size_t{INT32_MAX}};
        const auto step = d_cutter.step(d_position, offer, d_engine->largest_batch(), 1);
        if (step.empty())
            break;

        // Each batch has memory of its own, so an engine cannot lean on the one before.
        batch work{
            {}, {}, step.in, step.out, d_position.out, d_cutter.phase_at(d_position)};
        std::vector<guarded> in;
        std::vector<guarded> out;
        for (const auto& [kind, length] : d_ports.in) {
            const auto part =
                slice(d_waiting[in.size()], taken * length, (taken + step.in) * length);
            work.inputs.push_back(in.emplace_back(kind, part.size(), part).data());
        }
        for (const auto& [kind, length] : d_ports.out)
            work.outputs.push_back(out.emplace_back(kind, step.out * length).data());
        d_engine->run(work, nullptr);

        for (size_t i = 0; i < outputs.size(); ++i)
            out[i].append_to(outputs[i]);
        d_position = d_position + step;
        taken += step.in;
    }
    for (size_t i = 0; i < inputs.size(); ++i)
        d_waiting[i] =
            slice(d_waiting[i], taken * d_ports.in[i].length, d_waiting[i].size());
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
    d_cutter = cutter(d_ports.rate, {d_engine->lead_in(kind), d_engine->lead_out()});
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
