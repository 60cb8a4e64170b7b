// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/cutter.h"
#include "stream/agenda.h"
#include "stream/tag_mover.h"
#include "stream/wiring.h"

#include <gnuradio/cudsp/block.h>

#include <atomic>
#include <functional>

#include <optional>
#include <utility>

namespace gr::cudsp::stream {

/// What else changes at the sample where a new engine takes over.
struct change {
    std::optional<uint64_t> decimation; ///< As in `flow`,
    double relative_rate = 1;           ///< with what the scheduler is told of it.
    std::optional<uint64_t> phase;
    std::optional<tag_t> tag; ///< For the first new output.
};

/// Feeds a block's engine from the scheduler, on either back end.
///
/// It consumes and produces only finished work. Input under way thus cannot be
/// overwritten, output under way cannot be seen, and the input left over keeps the block
/// scheduled until its last sample is out.
class runner
{
public:
    runner(block& owner, const flow& shape, const placement& where);

    /// The runner of one of our blocks; null for any other block.
    static runner* of(gr::block& any);

    bool on_gpu() const { return d_card != nullptr; }
    wiring& wires() { return d_wiring; }
    agenda& plans() { return d_agenda; }
    block_statistics statistics() const { return d_meter.read(); }

    /// Makes an engine on the calling thread, for CUDA if the argument says so. It takes
    /// over at the next batch. If the maker throws, the present engine stays.
    void set_engine(const std::function<std::unique_ptr<engine>(bool cuda)>& make,
                    const change& also = {});

    /// The same, with the make_gpu_engine() or make_cpu_engine() of a family's spec.
    template <class Spec>
    void set_spec(const Spec& spec, const change& also = {})
    {
        set_engine(
            [&spec]([[maybe_unused]] bool cuda) {
                if constexpr (CUDSP_WITH_CUDA)
                    if (cuda)
                        return make_gpu_engine(spec);
                return make_cpu_engine(spec);
            },
            also);
    }

    /// For message handlers: has the chore done just before an output, or before the next
    /// if none is named. If that output is under way already, it is never done.
    void before_output(std::optional<uint64_t> output, agenda::chore work);

    /// Each batch has all the outputs of its inputs, and all the inputs of its outputs.
    void keep_rate_whole();

    /// The flowgraph is refused unless the block has as many outputs as inputs.
    void pair_ports() { d_pairs_ports = true; }

    /// Where the next output falls after an input, as in `flow`.
    uint64_t phase() const { return d_phase; }

    void prepare(counts ports);
    void start();
    void stop();

    /// The fewest items on each input with which work() gets anywhere.
    uint64_t inputs_needed() const
    {
        return finished() ? 0 : d_cutter.inputs_needed(d_retired);
    }

    bool finished() const { return d_failed || d_agenda.ended(); }

    /// Ends this run; true the first time.
    bool fail() { return !std::exchange(d_failed, true); }

    /// Takes on what the scheduler offers, and returns what has been finished.
    counts work(counts offer,
                const gr_vector_const_void_star& inputs,
                const gr_vector_void_star& outputs);

private:
    native_queue native()
    {
        return d_pipeline ? d_pipeline->kernels().native() : nullptr;
    }
    size_t grain() const;

    void swap_engine();
    void apply_change();

    finished_work work_on_host(counts offer,
                               const gr_vector_const_void_star& inputs,
                               const gr_vector_void_star& outputs);
    finished_work work_on_card(counts offer,
                               const gr_vector_const_void_star& inputs,
                               const gr_vector_void_star& outputs,
                               bool draining);
    bool cut_batch(counts offer,
                   const gr_vector_const_void_star& inputs,
                   const gr_vector_void_star& outputs);

    block& d_owner;
    flow d_flow;
    std::shared_ptr<device> d_card;
    bool d_prints_summary;
    meter d_meter;
    wiring d_wiring;
    std::optional<pipeline> d_pipeline;
    std::vector<std::shared_ptr<ring>> d_rings;

    std::unique_ptr<engine> d_engine;
    /// Holds the next engine while a swap is pending, and the last one after it, so that
    /// work() frees nothing.
    std::unique_ptr<engine> d_standby;
    std::atomic<bool> d_swap_pending = false;
    change d_standby_change;
    std::mutex d_standby_mutex;
    change d_change; ///< Of the last swap, until work() has applied it.
    tag_mover d_tags;
    agenda d_agenda;
    bool d_has_run = false;
    bool d_claims_decimation = false;
    bool d_failed = false;
    bool d_pairs_ports = false;
    size_t d_lead_out = 0; ///< As the cutter has it.

    std::atomic<uint64_t> d_phase;

    cutter d_cutter;
    counts d_preferred;
    counts d_submitted;
    counts d_retired;
    batch d_batch; ///< The batch last cut, in host memory.
};

} // namespace gr::cudsp::stream
