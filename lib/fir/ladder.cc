// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/ladder.h"

#include "engine/arithmetic.h"

#include <algorithm>
#include <atomic>

namespace gr::cudsp::fir {
namespace {

/// From 0 to 1, and far from the last few results.
double next_stagger()
{
    static std::atomic<uint32_t> turn;
    return (turn += 0x9e3779b9) * 0x1p-32; // The golden ratio.
}

} // namespace

ladder::ladder(const spec& plain, const plan& layout, const backend& means)
    : d_apply(means.apply), d_branch_length(plain.branch_length()),
      d_fraction_bits(plain.fraction ? fraction_bits : 0),
      d_out_size(working_size(plain.out)),
      d_history(means.where,
                size_of(plain.in),
                std::max(plain.branch_length(), plain.least_history),
                plain.inputs)
{
    d_rates.interpolation = static_cast<int>(plain.interpolation);
    d_rates.decimation = static_cast<int64_t>(plain.decimation);
    d_rates.decimation_fraction = plain.fraction.value_or(0);

    const auto ready = [&](const stages& parts) {
        stage_sum sum;
        for (const auto& part : parts)
            sum.emplace_back(part.first_tap, means.make_convolution(part));
        return sum;
    };
    d_whole = ready(layout.whole);
    for (const auto& each : layout.ladder) {
        if (d_whole.empty() && !each.head.empty())
            d_reach = each.reach;
        d_rungs.push_back(
            {each.reach, ready(each.head), ready(each.tail),
             means.where.allocate(plain.outputs * each.reach * d_out_size)});
    }
}

void ladder::restart(start_kind kind)
{
    for (auto& each : d_rungs)
        each.end = 0;
    if (kind == start_kind::fresh)
        d_history.clear();
}

size_t ladder::inherit(const ladder& previous, native_queue queue)
{
    d_history.assign(previous.d_history, queue);
    const size_t missing = d_branch_length - std::min(d_branch_length, d_history.known());
    return missing == 0
               ? 0
               : ceil_div<size_t>(missing * d_rates.interpolation, d_rates.decimation);
}

job ladder::job_for(const batch& work, planes<const void> in) const
{
    job made = d_rates;
    made.signal = d_history.followed_by(in, work.consumed);
    const int64_t newest = work.phase < 0 ? -1 : 0;
    const int64_t phase =
        work.phase - newest * (int64_t{made.interpolation} << d_fraction_bits);
    made.first = {newest, static_cast<int>(phase >> d_fraction_bits),
                  d_fraction_bits > 0 ? static_cast<uint32_t>(phase) : 0};
    made.first_residue = static_cast<int>(work.first_output % made.interpolation);
    made.count = static_cast<int64_t>(work.produced);
    return made;
}

void ladder::run(const batch& work,
                 planes<const void> in,
                 planes<void> out,
                 std::optional<oscillator> turns,
                 native_queue queue)
{
    if (work.produced > 0) {
        const auto rung = std::ranges::find_if(
            d_rungs, [&](const auto& each) { return each.reach >= work.produced; });
        job now = job_for(work, in);
        now.addend = beyond_head(rung, now, work.first_output, queue);
        now.out = out;
        now.turns = turns.value_or(oscillator{});
        const stage_sum& parts = rung == d_rungs.end() ? d_whole : rung->head;
        add_up(parts, now, queue);
        // A stage that turns its outputs has all the taps, and so is the only one.
        if (turns && !parts.front().second->turns_outputs())
            d_apply(rotate{out.channel<complex_of<float>>(0), *turns}, 1, work.produced,
                    queue);
    }
    d_history.append(in, work.consumed, queue);
}

/// What the taps after a rung's head add to the job's outputs.
planes<const void> ladder::beyond_head(rung_iterator rung,
                                       job work,
                                       uint64_t first_output,
                                       native_queue queue)
{
    if (rung == d_rungs.end())
        return {};
    const size_t pitch = rung->reach * d_out_size;
    if (first_output + work.count > rung->end) {
        // A short first stretch sets the rungs, and the blocks, out of step with each
        // other, so that their long transforms do not fall in the same call.
        const double share = rung->end == 0 ? next_stagger() : 1;
        rung->first = first_output;
        rung->end = first_output + 1 +
                    static_cast<uint64_t>(share * static_cast<double>(rung->reach - 1));
        work.count = static_cast<int64_t>(rung->reach);
        work.addend = beyond_head(rung + 1, work, first_output, queue);
        work.out = {rung->ahead.get(), pitch};
        add_up(rung->tail, work, queue);
    }
    return {rung->ahead.get() + (first_output - rung->first) * d_out_size, pitch};
}

void ladder::add_up(const stage_sum& parts, job work, native_queue queue)
{
    const int64_t newest = work.first.newest;
    for (const auto& [first_tap, part] : parts) {
        work.first.newest = newest - static_cast<int64_t>(first_tap);
        part->run(work, queue);
        work.addend = {work.out.first, work.out.pitch};
    }
}

} // namespace gr::cudsp::fir
