// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/runner.h"

#include "engine/arithmetic.h"
#include "stream/backend.h"
#include "stream/exit_guard.h"
#include "stream/report.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/prefs.h>

#include <bit>
#include <utility>

namespace gr::cudsp::stream {
namespace {

size_t largest_item(const io_signature& ports)
{
    int largest = 1;
    for (const int size : ports.sizeof_stream_items())
        largest = std::max(largest, size);
    return largest;
}

void merge(change& earlier, const change& later)
{
    if (later.decimation) {
        earlier.decimation = later.decimation;
        earlier.relative_rate = later.relative_rate;
    }
    if (later.phase)
        earlier.phase = later.phase;
    if (later.tag)
        earlier.tag = later.tag;
}

} // namespace

runner::runner(block& owner, const flow& shape, const placement& where)
    : d_owner(owner), d_flow(shape),
      d_card(choose_device(where, arguments(owner.name()))),
      d_prints_summary(prefs::singleton()->get_bool("cudsp", "statistics", false)),
      d_meter(on_gpu(), d_prints_summary), d_wiring(owner, d_card), d_tags(owner),
      d_phase(shape.phase), d_preferred{UINT64_MAX, UINT64_MAX}
{
    for (const auto& ports : {owner.input_signature(), owner.output_signature()})
        arguments(owner.name())
            .in_range("an item's size in bytes",
                      static_cast<int64_t>(largest_item(*ports)), 1,
                      tuning::max_item_bytes);
    if (d_card) {
        const device_scope scope(d_card.get());
        d_pipeline.emplace(*d_card, d_meter);
    }
}

runner* runner::of(gr::block& any)
{
    auto* ours = dynamic_cast<block*>(&any);
    return ours ? ours->d_runner.get() : nullptr;
}

void runner::set_engine(const std::function<std::unique_ptr<engine>(bool)>& make,
                        const change& also)
{
    const device_scope scope(d_card.get());
    auto made = make(d_card && d_card->runs_cuda());
    exit_guard::arm(on_gpu());
    // Declared last, the lock is gone before the engine that `made` then holds is freed.
    const std::scoped_lock lock(d_standby_mutex);
    d_meter.use(*made);
    d_swap_pending = d_engine != nullptr;
    made.swap(d_engine ? d_standby : d_engine);
    merge(d_standby_change, also);
    if (also.phase)
        d_phase = *also.phase;
}

/// No batch may be in flight.
void runner::swap_engine()
{
    const std::scoped_lock lock(d_standby_mutex);
    if (!d_swap_pending)
        return;
    d_standby->inherit(*d_engine, native());
    if (d_pipeline)
        d_pipeline->kernels().finish();
    d_engine.swap(d_standby);
    d_swap_pending = false;
    merge(d_change, std::exchange(d_standby_change, {}));
    if (d_change.decimation) {
        d_flow.decimation = *d_change.decimation;
        d_owner.set_relative_rate(d_change.relative_rate);
    }
}

void runner::apply_change()
{
    const change due = std::exchange(d_change, {});
    if ((due.phase || due.decimation) && d_retired.out > 0)
        d_tags.forget_lead_in();
    if (due.phase)
        d_cutter.set_phase(d_retired, *due.phase);
    if (due.decimation) {
        d_cutter.set_decimation(d_retired, *due.decimation);
        if (d_flow.accumulates)
            d_cutter.lengthen_lead_in(d_engine->lead_in(start_kind::fresh));
        // The scheduler would place tags as if the new rate had held from the start.
        if (d_retired.out > 0)
            d_tags.take_over();
    }
    if (const size_t lead_out = d_engine->lead_out(); lead_out != d_lead_out) {
        d_cutter.slip(d_retired, static_cast<int64_t>(
                                     lead_out - std::exchange(d_lead_out, lead_out)));
        d_tags.take_over();
        for (const auto& neighbour : d_rings)
            neighbour->reader_needs(2 * lead_out);
    }
    if (due.tag) {
        tag_t tag = *due.tag;
        tag.offset = d_retired.out;
        d_owner.detail()->add_item_tag(0, tag);
    }
}

void runner::before_output(std::optional<uint64_t> output, agenda::chore work)
{
    if (output.value_or(d_submitted.out) >= d_submitted.out)
        d_agenda.before_output(output.value_or(d_submitted.out), std::move(work));
}

size_t runner::grain() const
{
    return round_up<size_t>(d_engine->grain(), d_owner.output_multiple());
}

void runner::keep_rate_whole()
{
    // The scheduler would hold back the end of a sink's input, or wait for ever.
    if (d_owner.output_signature()->min_streams() == 0 &&
        d_flow.interpolation * d_flow.decimation > 1)
        arguments(d_owner.name())
            .refuse("a sink", "can neither interpolate nor decimate");
    if (d_flow.interpolation == 1)
        return;
    if (d_flow.decimation > 1)
        arguments(d_owner.name())
            .refuse("the interpolation", "or the decimation must be 1");
    d_owner.set_output_multiple(static_cast<int>(d_flow.interpolation));
}

void runner::prepare(counts ports)
{
    if (!d_engine)
        throw std::logic_error(d_owner.alias() + " must call set_work() or set_engine()");
    if (d_owner.history() > 1)
        throw std::logic_error(
            d_owner.alias() + " cannot use set_history(): its engine must keep the past");
    if (d_pairs_ports && ports.in != ports.out)
        arguments(d_owner.alias())
            .refuse("each input", "needs an output, and each output an input");
    const device_scope scope(d_card.get());
    swap_engine();
    const int multiple = d_owner.output_multiple();
    if (d_owner.is_set_max_noutput_items() && d_owner.max_noutput_items() < multiple)
        d_owner.set_max_noutput_items(multiple);
    if (d_card)
        d_preferred = {
            tuning::items_per_batch(largest_item(*d_owner.input_signature()), ports.in),
            round_up<size_t>(tuning::items_per_batch(
                                 largest_item(*d_owner.output_signature()), ports.out),
                             multiple)};

    // The input's buffer must hold the lead-out while other readers run ahead. Until the
    // start, the block claims a decimation, by which the scheduler sizes that buffer.
    const size_t claimed =
        d_engine->lead_out() > 0 ? std::bit_ceil(d_engine->lead_out()) : 0;
    if (claimed > 0) {
        d_owner.set_relative_rate(1, claimed);
        d_claims_decimation = true;
    }
    const uint64_t inputs =
        d_flow.accumulates ? 1
                           : ceil_div(grain() * d_flow.decimation, d_flow.interpolation);
    d_wiring.prepare(ports, {std::max(inputs, d_flow.widest_spacing), grain()},
                     std::max(d_engine->lead_in(start_kind::resumed), claimed));
}

void runner::start()
{
    d_failed = false;
    if (std::exchange(d_claims_decimation, false))
        d_owner.set_relative_rate(d_flow.interpolation, d_flow.decimation);
    const device_scope scope(d_card.get());
    auto wired = d_wiring.connect();
    d_rings = wired.rings;
    if (d_pipeline)
        d_pipeline->connect(d_owner.alias(), std::move(wired.inputs),
                            std::move(wired.outputs),
                            wired.foreign_buffer ? 1 : tuning::batches_in_flight);

    const auto detail = d_owner.detail();
    d_batch.inputs.resize(detail->ninputs());
    d_batch.outputs.resize(detail->noutputs());
    // There is nothing to resume in a block that joins a running flowgraph.
    if (!std::exchange(d_has_run, true) && d_flow.accumulates)
        wired.kind = start_kind::fresh;
    d_engine->restart(wired.kind);
    d_lead_out = d_engine->lead_out();
    if (d_flow.accumulates && wired.kind == start_kind::resumed)
        d_cutter.resume(d_submitted);
    else
        d_cutter = cutter(d_flow, {d_engine->lead_in(wired.kind), d_lead_out});
    d_submitted = d_retired = {};
    d_tags.restart(d_flow.accumulates ? 0 : d_engine->lead_in(wired.kind));
    if (d_flow.accumulates || d_flow.widest_spacing > 0 || d_lead_out > 0)
        d_tags.take_over();
}

void runner::stop()
{
    const device_scope scope(d_card.get());
    if (d_pipeline)
        d_pipeline->disconnect();
    d_rings.clear();
    if (d_prints_summary)
        warn(d_owner.alias() + ": " + statistics().summary());
}

/// Sets d_batch to the next stretch beyond those in flight; false if there is none.
bool runner::cut_batch(counts offer,
                       const gr_vector_const_void_star& inputs,
                       const gr_vector_void_star& outputs)
{
    const counts ahead = d_submitted - d_retired;
    const counts left{offer.in - ahead.in, offer.out - std::min(offer.out, ahead.out)};
    const counts most = d_engine->largest_batch();
    const counts step = d_cutter.step(
        d_submitted, left,
        {std::min(most.in, d_preferred.in), std::min(most.out, d_preferred.out)},
        grain());
    d_batch.phase = d_cutter.phase_at(d_submitted);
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

finished_work runner::work_on_card(counts offer,
                                   const gr_vector_const_void_star& inputs,
                                   const gr_vector_void_star& outputs,
                                   bool draining)
{
    while (!draining && !d_pipeline->full() && cut_batch(offer, inputs, outputs)) {
        d_pipeline->submit(*d_engine, d_batch, d_submitted);
        d_submitted = d_submitted + counts{d_batch.consumed, d_batch.produced};
    }
    return d_pipeline->idle() ? finished_work{} : d_pipeline->retire();
}

finished_work runner::work_on_host(counts offer,
                                   const gr_vector_const_void_star& inputs,
                                   const gr_vector_void_star& outputs)
{
    if (!cut_batch(offer, inputs, outputs))
        return {};
    const auto start = std::chrono::steady_clock::now();
    d_engine->run(d_batch, nullptr);
    const counts done{d_batch.consumed, d_batch.produced};
    d_submitted = d_submitted + done;
    const seconds spent = std::chrono::steady_clock::now() - start;
    batch_cost cost;
    cost.compute_seconds = spent.count();
    d_meter.add(d_batch, cost);
    return {done, spent};
}

counts runner::work(counts offer,
                    const gr_vector_const_void_star& inputs,
                    const gr_vector_void_star& outputs)
{
    const device_scope scope(d_card.get());
    offer.out = std::min(offer.out, d_agenda.advance_to(d_retired.out));
    const bool swap_due = d_swap_pending && d_engine->replaceable();
    const bool draining = swap_due && d_pipeline && !d_pipeline->idle();
    if (swap_due && !draining)
        swap_engine();
    apply_change();

    const auto [done, round_trip] = d_pipeline
                                        ? work_on_card(offer, inputs, outputs, draining)
                                        : work_on_host(offer, inputs, outputs);
    for (const auto& neighbour : d_rings)
        neighbour->note_round_trip(round_trip);
    d_tags.move(d_cutter, d_retired, done.in);
    d_retired = d_retired + done;
    d_agenda.count(done.out);
    d_phase =
        (d_cutter.phase_at(d_retired) + d_flow.interpolation) % d_flow.interpolation;
    return done;
}

} // namespace gr::cudsp::stream
