// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/pipeline.h"

#include <utility>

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
    : d_card(card), d_kernels(card.make_queue()), d_computed(card.make_event())
{
    for (auto& each : d_slots)
        each.done = card.make_event();
}

void pipeline::connect(std::vector<port> inputs, std::vector<port> outputs, size_t depth)
{
    d_inputs = std::move(inputs);
    d_outputs = std::move(outputs);
    for (const auto& output : d_outputs)
        if (output.downloads && !d_downloads)
            d_downloads = d_card.make_queue();
    d_depth = depth;
    for (auto& each : d_slots) {
        each.work.inputs.resize(d_inputs.size());
        each.work.outputs.resize(d_outputs.size());
    }
}

void pipeline::disconnect()
{
    d_kernels->finish();
    if (d_downloads)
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

    for (size_t i = 0; i < d_inputs.size(); ++i)
        if (const port& in = d_inputs[i]; !in.bypassed_by(work.consumed))
            work.inputs[i] = in.samples->fetch(position.in * in.item_size,
                                               work.consumed * in.item_size,
                                               on_host.inputs[i], *d_kernels);
    for (size_t i = 0; i < d_outputs.size(); ++i)
        if (const port& out = d_outputs[i]; !out.bypassed_by(work.produced))
            work.outputs[i] = out.samples->at(position.out * out.item_size);
    d_kernels->launch(worker, work);

    queue* last = d_kernels.get();
    for (size_t i = 0; i < d_outputs.size(); ++i)
        if (const port& out = d_outputs[i];
            out.downloads && !out.bypassed_by(work.produced)) {
            if (std::exchange(last, d_downloads.get()) != d_downloads.get()) {
                d_kernels->record(*d_computed);
                d_downloads->await(*d_computed);
            }
            d_downloads->copy(on_host.outputs[i], work.outputs[i],
                              work.produced * out.item_size);
        }
    last->record(*next.done);
}

finished_work pipeline::retire()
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
