// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/pipeline.h"

#include <algorithm>

namespace gr::cudsp::stream {
namespace {

using steady = std::chrono::steady_clock;

/// Polling sees a short batch finish soonest, and sleeping frees the core for a long one.
void wait_for(event& point)
{
    const auto deadline = steady::now() + tuning::spin_time;
    while (!point.reached())
        if (steady::now() > deadline)
            return point.sleep_until_reached();
}

} // namespace

pipeline::pipeline(device& card)
    : d_kernels(card.make_queue()), d_downloads(card.make_queue()),
      d_computed(card.make_event())
{
    for (auto& each : d_slots)
        each.done = card.make_event();
}

void pipeline::connect(std::vector<port> inputs, std::vector<port> outputs, size_t depth)
{
    d_inputs = std::move(inputs);
    d_outputs = std::move(outputs);
    d_any_download = std::any_of(d_outputs.begin(), d_outputs.end(),
                                 [](const port& output) { return output.downloads; });
    d_depth = depth;
    for (auto& each : d_slots) {
        each.work.inputs.resize(d_inputs.size());
        each.work.outputs.resize(d_outputs.size());
    }
}

void pipeline::disconnect()
{
    d_kernels->finish();
    d_downloads->finish();
    d_in_flight = 0;
    d_inputs.clear();
    d_outputs.clear();
}

void pipeline::submit(engine& worker, const batch& on_host, counts position)
{
    slot& next = d_slots[(d_oldest + d_in_flight++) % d_slots.size()];
    next.submitted = steady::now();
    batch& work = next.work;
    work = on_host;

    for (size_t i = 0; i < d_inputs.size(); ++i) {
        const size_t size = d_inputs[i].item_size;
        work.inputs[i] = d_inputs[i].samples->fetch(
            position.in * size, work.consumed * size, on_host.inputs[i], *d_kernels);
    }
    for (size_t i = 0; i < d_outputs.size(); ++i)
        work.outputs[i] = d_outputs[i].samples->at(position.out * d_outputs[i].item_size);
    d_kernels->launch(worker, work);

    if (!d_any_download)
        return d_kernels->record(*next.done);
    d_kernels->record(*d_computed);
    d_downloads->await(*d_computed);
    for (size_t i = 0; i < d_outputs.size(); ++i)
        if (d_outputs[i].downloads)
            d_downloads->copy(on_host.outputs[i], work.outputs[i],
                              work.produced * d_outputs[i].item_size);
    d_downloads->record(*next.done);
}

pipeline::finished_work pipeline::retire()
{
    wait_for(*d_slots[d_oldest].done);
    finished_work result{{}, steady::now() - d_slots[d_oldest].submitted};
    do {
        const batch& work = d_slots[d_oldest].work;
        result.items = result.items + counts{work.consumed, work.produced};
        d_oldest = (d_oldest + 1) % d_slots.size();
    } while (--d_in_flight > 0 && d_slots[d_oldest].done->reached());
    return result;
}

} // namespace gr::cudsp::stream
