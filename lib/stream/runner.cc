// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/runner.h"

#include "engine/arithmetic.h"
#include "stream/backend.h"

#include <gnuradio/block_detail.h>

namespace gr::cudsp::stream {
namespace {

size_t largest_item(const io_signature& ports)
{
    const auto sizes = ports.sizeof_stream_items();
    return std::max(1, *std::max_element(sizes.begin(), sizes.end()));
}

} // namespace

runner::runner(block& owner, const flow& shape, const placement& where)
    : d_owner(owner), d_flow(shape),
      d_card(choose_device(where, arguments(owner.name()))),
      d_wiring(owner, d_card), d_preferred{UINT64_MAX, UINT64_MAX}
{
    for (const auto& ports : {owner.input_signature(), owner.output_signature()})
        arguments(owner.name())
            .in_range("an item's size in bytes",
                      static_cast<int64_t>(largest_item(*ports)), 1,
                      tuning::max_item_bytes);
    if (d_card) {
        const device_scope scope(d_card.get());
        d_pipeline.emplace(*d_card);
        d_preferred = {tuning::items_per_batch(largest_item(*owner.input_signature())),
                       tuning::items_per_batch(largest_item(*owner.output_signature()))};
    }
}

runner* runner::of(gr::block& any)
{
    auto* ours = dynamic_cast<block*>(&any);
    return ours ? ours->d_runner.get() : nullptr;
}

void runner::set_engine(const std::function<std::unique_ptr<engine>(bool)>& make)
{
    const device_scope scope(d_card.get());
    auto made = make(d_card && d_card->runs_cuda());
    // Declared last, the lock is gone before the engine that `made` then holds is freed.
    const std::lock_guard lock(d_standby_mutex);
    d_swap_pending = d_engine != nullptr;
    made.swap(d_engine ? d_standby : d_engine);
}

/// No batch may be in flight.
void runner::swap_engine()
{
    const std::lock_guard lock(d_standby_mutex);
    if (!d_swap_pending)
        return;
    d_standby->inherit(*d_engine, native());
    if (d_pipeline)
        d_pipeline->kernels().finish();
    d_engine.swap(d_standby);
    d_swap_pending = false;
}

void runner::prepare(int ninputs)
{
    const device_scope scope(d_card.get());
    swap_engine();
    const uint64_t grain = d_engine->grain();
    d_wiring.prepare(ninputs,
                     {ceil_div(grain * d_flow.decimation, d_flow.interpolation), grain});
}

void runner::start()
{
    const device_scope scope(d_card.get());
    auto wired = d_wiring.connect();
    d_rings = wired.rings;
    if (d_pipeline)
        d_pipeline->connect(std::move(wired.inputs), std::move(wired.outputs),
                            wired.foreign_buffer ? 1 : tuning::batches_in_flight);

    const auto detail = d_owner.detail();
    d_batch.inputs.resize(detail->ninputs());
    d_batch.outputs.resize(detail->noutputs());
    d_cutter =
        cutter(d_flow, !detail->source_p(), d_engine->restart(wired.kind, native()));
    d_submitted = d_retired = {};
}

void runner::stop()
{
    const device_scope scope(d_card.get());
    if (d_pipeline)
        d_pipeline->disconnect();
}

/// Sets d_batch to the next stretch beyond those in flight; false if there is none.
bool runner::cut_batch(counts offer,
                       const gr_vector_const_void_star& inputs,
                       const gr_vector_void_star& outputs)
{
    const counts ahead = d_submitted - d_retired;
    const counts left{offer.in - ahead.in, offer.out - std::min(offer.out, ahead.out)};
    const counts step = d_cutter.step(d_submitted, left, d_preferred, d_engine->grain());
    d_batch.consumed = step.in;
    d_batch.produced = step.out;
    d_batch.first_output = d_submitted.out;
    for (size_t i = 0; i < inputs.size(); ++i)
        d_batch.inputs[i] =
            static_cast<const char*>(inputs[i]) +
            ahead.in * d_owner.input_signature()->sizeof_stream_item(static_cast<int>(i));
    for (size_t i = 0; i < outputs.size(); ++i)
        d_batch.outputs[i] = static_cast<char*>(outputs[i]) +
                             ahead.out * d_owner.output_signature()->sizeof_stream_item(
                                             static_cast<int>(i));
    return !step.empty();
}

counts runner::work(counts offer,
                    const gr_vector_const_void_star& inputs,
                    const gr_vector_void_star& outputs)
{
    const device_scope scope(d_card.get());
    const bool draining = d_swap_pending && d_pipeline && !d_pipeline->idle();
    if (d_swap_pending && !draining)
        swap_engine();

    counts done;
    if (!d_pipeline) {
        if (cut_batch(offer, inputs, outputs))
            d_engine->run(d_batch, nullptr);
        done = {d_batch.consumed, d_batch.produced};
        d_submitted = d_submitted + done;
    } else {
        while (!draining && !d_pipeline->full() && cut_batch(offer, inputs, outputs)) {
            d_pipeline->submit(*d_engine, d_batch, d_submitted);
            d_submitted = d_submitted + counts{d_batch.consumed, d_batch.produced};
        }
        if (!d_pipeline->idle()) {
            const auto finished = d_pipeline->retire();
            done = finished.items;
            for (auto* neighbour : d_rings)
                neighbour->note_round_trip(finished.round_trip);
        }
    }
    d_retired = d_retired + done;
    return done;
}

} // namespace gr::cudsp::stream
