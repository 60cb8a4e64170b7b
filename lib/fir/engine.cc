// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/convolution.h"

#include <algorithm>

namespace gr::cudsp::fir {
namespace {

/// New taps up to this long find their whole history, however short the old ones were.
constexpr size_t least_history = 1 << 14;

/// Stages ready to run.
class stage_sum
{
public:
    stage_sum(const stages& parts, const convolution_maker& make)
    {
        for (const auto& part : parts)
            d_parts.emplace_back(part.first_tap, make(part));
    }

    void run(job work, native_queue queue) const
    {
        for (const auto& [first_tap, part] : d_parts) {
            work.start = -static_cast<int64_t>(first_tap);
            part->run(work, queue);
            work.addend = work.out;
        }
    }

private:
    std::vector<std::pair<size_t, std::unique_ptr<convolution>>> d_parts;
};

/// The history is the only state. What the rungs have computed ahead is a cache, so calls
/// may change size, and taps may change, at any sample.
class fir_engine : public engine
{
public:
    fir_engine(const spec& filter,
               const plan& layout,
               size_t grain,
               const memory& where,
               const convolution_maker& make)
        : d_decimation(static_cast<int64_t>(filter.decimation)),
          d_sample_size(filter.sample_size()), d_grain(grain),
          d_refill(filter.refills_on_resume ? filter.tap_count() - 1 : 0),
          d_history(
              where, d_sample_size, std::max(filter.tap_count() - 1, least_history)),
          d_whole(layout.whole, make)
    {
        for (const auto& each : layout.ladder)
            d_ladder.push_back({each.reach, stage_sum(each.head, make),
                                stage_sum(each.tail, make),
                                where.allocate(each.reach * d_sample_size)});
    }

    void run(const batch& work, native_queue queue) override
    {
        if (work.produced > 0)
            filter(work, queue);
        d_history.append(work.inputs[0], work.consumed, queue);
    }

    size_t restart(start_kind kind, native_queue /*queue*/) override
    {
        for (auto& each : d_ladder)
            each.end = 0;
        if (kind == start_kind::resumed)
            return d_refill;
        d_history.clear();
        return 0;
    }

    void inherit(const engine& previous, native_queue queue) override
    {
        d_history.assign(static_cast<const fir_engine&>(previous).d_history, queue);
    }

    size_t grain() const override { return d_grain; }

private:
    struct ready_rung {
        size_t reach;
        stage_sum head;
        stage_sum tail;
        /// What the taps after the head add to the `reach` outputs before `end`.
        std::shared_ptr<std::byte> ahead;
        uint64_t end = 0;
    };
    using rung_iterator = std::vector<ready_rung>::iterator;

    job job_for(const batch& work, size_t count, const void* addend, void* out) const
    {
        return {d_history.followed_by(work.inputs[0], work.consumed),
                0,
                d_decimation,
                static_cast<int64_t>(count),
                addend,
                out};
    }

    void filter(const batch& work, native_queue queue)
    {
        const auto rung =
            std::find_if(d_ladder.begin(), d_ladder.end(),
                         [&](const auto& each) { return each.reach >= work.produced; });
        const void* addend = beyond_head(rung, work, work.produced, queue);
        (rung == d_ladder.end() ? d_whole : rung->head)
            .run(job_for(work, work.produced, addend, work.outputs[0]), queue);
    }

    /// What the taps after a rung's head add to the next `count` outputs.
    const void*
    beyond_head(rung_iterator rung, const batch& work, size_t count, native_queue queue)
    {
        if (rung == d_ladder.end())
            return nullptr;
        if (work.first_output + count > rung->end) {
            const void* addend = beyond_head(rung + 1, work, rung->reach, queue);
            rung->tail.run(job_for(work, rung->reach, addend, rung->ahead.get()), queue);
            rung->end = work.first_output + rung->reach;
        }
        return rung->ahead.get() +
               (work.first_output + rung->reach - rung->end) * d_sample_size;
    }

    int64_t d_decimation;
    size_t d_sample_size;
    size_t d_grain;
    size_t d_refill;
    history d_history;
    stage_sum d_whole;
    std::vector<ready_rung> d_ladder;
};

} // namespace

std::unique_ptr<engine> make_engine(const spec& filter,
                                    const plan& layout,
                                    size_t grain,
                                    const memory& where,
                                    const convolution_maker& make)
{
    return std::make_unique<fir_engine>(filter, layout, grain, where, make);
}

} // namespace gr::cudsp::fir
