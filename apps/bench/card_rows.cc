// SPDX-License-Identifier: GPL-3.0-or-later
#include "rows.h"

#include "cuda/memory.h"
#include "stream/tuning.h"

namespace gr::cudsp::bench {
namespace {

constexpr size_t call_bytes = random_float_count * sizeof(float);

std::shared_ptr<std::byte> allocate([[maybe_unused]] size_t bytes)
{
    if constexpr (CUDSP_WITH_CUDA)
        return cuda::device_memory().allocate(bytes);
    return nullptr;
}

/// The median time of a call, from rounds of several calls.
template <class Call, class Finish>
double seconds_per_call(Call call, Finish finish)
{
    constexpr int calls = 8;
    std::vector<double> rounds;
    for (const double end = now() + 0.1; rounds.size() < 3 || now() < end;) {
        const double start = now();
        for (int i = 0; i < calls; ++i)
            call();
        finish();
        rounds.push_back((now() - start) / calls);
    }
    return quantile(rounds, 0.5);
}

/// Random input on the card, and room for output.
struct arrays {
    explicit arrays(stream::device& card) : queue(card.make_queue())
    {
        queue->copy(in.get(), random_floats(), call_bytes);
    }

    template <class Call>
    double time(Call call)
    {
        return seconds_per_call(call, [this] { queue->finish(); });
    }

    std::unique_ptr<stream::queue> queue;
    std::shared_ptr<std::byte> in = allocate(call_bytes);
    std::shared_ptr<std::byte> out = allocate(call_bytes);
};

} // namespace

double device_copy_rate(stream::device& card)
{
    arrays data(card);
    return 2e-9 * call_bytes / data.time([&] {
        data.queue->copy(data.out.get(), data.in.get(), call_bytes);
    });
}

double bus_rate(stream::device& card, bool up, bool down)
{
    constexpr size_t bytes = stream::tuning::ring_bytes;
    std::vector<float> host(random_floats(), random_floats() + 2 * bytes / sizeof(float));
    const auto pinned = card.pin(host.data(), 2 * bytes);
    arrays data(card);
    const auto back = card.make_queue();
    return 1e-9 * bytes /
           seconds_per_call(
               [&] {
                   if (up)
                       data.queue->copy(data.out.get(), host.data(), bytes);
                   if (down)
                       back->copy(&host[host.size() / 2], data.in.get(), bytes);
               },
               [&] {
                   data.queue->finish();
                   back->finish();
               });
}

double kernel_rate(stream::device& card, const workload& job)
{
    arrays data(card);
    const size_t outputs = call_bytes / job.item_size() / job.decimation;
    const auto worker = job.make_engine(outputs);
    batch work{{data.in.get()}, {data.out.get()}, outputs * job.decimation, outputs};
    const auto call = [&] {
        worker->run(work, data.queue->native());
        work.first_output += outputs;
    };

    call();
    static std::vector<float> output(random_float_count);
    data.queue->copy(output.data(), data.out.get(), outputs * job.item_size());
    data.queue->finish();
    job.check(random_floats(), output.data(), outputs * job.item_length);
    return 1e-9 * static_cast<double>(work.consumed * job.item_length) / data.time(call);
}

} // namespace gr::cudsp::bench
