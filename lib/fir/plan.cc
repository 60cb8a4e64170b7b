// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/plan.h"

#include "engine/arithmetic.h"
#include "fir/polyphase_tile.h"

#include <algorithm>
#include <bit>
#include <format>

namespace gr::cudsp::fir {
namespace {

/// So few taps never go by FFT: exact results stay exact, and a NaN stays put.
constexpr size_t always_summed = 16;

/// With many paths, the heads for long calls would take the memory that channels need.
constexpr size_t most_head_taps = size_t{1} << 22;

/// With a partition, shorter filters can take a backlog whole, as their longest head is
/// too short to catch up quickly.
constexpr size_t most_whole_taps = size_t{1} << 19;

/// Longer sums in float would miss the accuracy target: in all, and in any one thread.
constexpr size_t longest_direct_sum = 8192;
constexpr size_t longest_running_sum = 512;
constexpr size_t most_direct_slices = 64;

/// The spectra of all paths and branches may not outgrow this, if there is a choice.
constexpr size_t most_spectrum_points = size_t{1} << 26;

/// Segments start on a cache line if the input does.
constexpr size_t segment_alignment = 16;

/// Weighs the methods for the taps in [first, end) and calls of `outputs`.
class chooser
{
public:
    chooser(const spec& filter,
            const profile& machine,
            size_t first,
            size_t end,
            size_t outputs)
        : d_filter(filter), d_machine(machine), d_all{first, end - first},
          d_outputs(static_cast<double>(outputs)),
          d_inputs(ceil_div(outputs * filter.decimation, filter.interpolation))
    {}

    stages cheapest()
    {
        const bool single =
            d_filter.inputs == 1 && d_filter.outputs == 1 && d_filter.paths.size() == 1;
        const size_t slices =
            d_filter.fraction ? 1 : ceil_div(d_all.taps, longest_direct_sum);
        if (single && slices == 1)
            weigh_direct(1);
        if (d_filter.fraction)
            return d_best;
        if (single)
            weigh_polyphase();
        if (d_best.empty() || d_all.taps > always_summed)
            weigh_transforms();
        // With many branches and few outputs, most of a transform's results are dropped.
        if (single && slices > 1 && slices <= most_direct_slices)
            weigh_direct(slices);
        return d_best;
    }

private:
    void weigh_transforms()
    {
        const bool have_choice = !d_best.empty();
        for (const auto& transform : d_machine.transforms) {
            const bool dispensable =
                have_choice || (!d_best.empty() && transform.size > 4 * d_all.taps);
            if (dispensable &&
                transform.size * d_filter.interpolation * d_filter.paths.size() >
                    most_spectrum_points)
                return;
            weigh_fft(transform, 1);
            if (transform.size >= d_machine.most_size_over_taps * d_all.taps)
                return;
        }
        const auto& largest = d_machine.transforms.back();
        if (!have_choice)
            weigh_fft(largest, ceil_div(d_all.taps, largest.size / 2));
    }

    /// All the taps, in so many stages like `each`.
    stages sliced(size_t slices, stage each) const
    {
        const size_t length = ceil_div(d_all.taps, slices);
        const size_t end = d_all.first_tap + d_all.taps;
        stages parts;
        for (each.first_tap = d_all.first_tap; each.first_tap < end;
             each.first_tap += length) {
            each.taps = std::min(length, end - each.first_tap);
            parts.push_back(each);
        }
        return parts;
    }

    void offer(const stages& candidate, double cost)
    {
        if (d_best.empty() || cost < d_cost) {
            d_best = candidate;
            d_cost = cost;
        }
    }

    double multiplies() const
    {
        return (d_filter.in == sample::complex ? 2 : 1) * (d_filter.complex_taps ? 2 : 1);
    }

    void weigh_direct(size_t slices)
    {
        const double product =
            d_machine.direct_per_product + multiplies() * d_machine.direct_per_multiply;
        const double spacing =
            std::min(static_cast<double>(d_inputs) / d_outputs / 16, 1.0);
        stage sum = d_all;
        sum.lanes =
            std::min(std::bit_ceil(ceil_div(sum.taps, slices * longest_running_sum)),
                     d_machine.most_lanes);
        for (; sum.lanes <= d_machine.most_lanes; sum.lanes *= 2) {
            const auto lanes = static_cast<double>(sum.lanes);
            const double per_tap = product + d_machine.direct_per_line * spacing / lanes;
            const auto count = static_cast<double>(slices);
            offer(sliced(slices, sum),
                  (count - 1) * d_machine.direct_per_slice +
                      d_outputs * (count * lanes * d_machine.direct_per_lane +
                                   static_cast<double>(sum.taps) * per_tap));
        }
    }

    void weigh_polyphase()
    {
        const auto tile = polyphase_tile::fit(d_filter, d_all.taps);
        if (d_machine.polyphase_per_product == 0 || !tile ||
            d_all.taps > longest_running_sum * tile->splits)
            return;
        const double each =
            multiplies() / (d_filter.may_turn_samples(d_all.taps) ? 2 : 1);
        const double product =
            d_machine.polyphase_per_product + each * d_machine.polyphase_per_multiply;
        const double per_tile =
            tile->products() * product + tile->samples() * d_machine.polyphase_per_sample;
        offer({{d_all.first_tap, d_all.taps, method::polyphase}},
              d_outputs / tile->outputs() * per_tile);
    }

    void weigh_fft(const profile::transform& transform, size_t slices)
    {
        const stages parts = sliced(slices, {0, 0, method::overlap_save, transform.size});
        if (parts.front().overlap() >= transform.size ||
            !(transform.mixes || d_filter.channels_apart()))
            return;

        // A real signal goes two segments to a transform, or through transforms half as
        // dear.
        const size_t segments = ceil_div(d_inputs, parts.front().hop());
        const bool real = d_filter.out != sample::complex;
        const size_t transforms = real ? ceil_div<size_t>(segments, 2) : segments;
        const size_t one_way =
            d_filter.inputs + d_filter.outputs * d_filter.interpolation;
        double per_point =
            (transform.per_point + (real ? transform.more_if_real : 0)) / 2;
        if (!d_filter.channels_apart())
            per_point += d_machine.mixing_per_point +
                         d_machine.scattering_per_point *
                             std::min(d_outputs / static_cast<double>(d_inputs), 16.0);
        offer(parts, static_cast<double>(slices * transforms * transform.size * one_way) *
                         per_point);
    }

    const spec& d_filter;
    const profile& d_machine;
    stage d_all;
    double d_outputs;
    size_t d_inputs;
    stages d_best;
    double d_cost = 0;
};

} // namespace

size_t stage::overlap() const { return round_up(taps - 1, segment_alignment); }

std::string plan::in_words() const
{
    std::string text;
    for (const stage& part : whole)
        text += (text.empty() ? "" : " and ") +
                (part.how == method::direct ? "direct sums"
                 : part.how == method::polyphase
                     ? "polyphase sums"
                     : std::format("overlap-save by {}", part.fft_size));
    if (!ladder.empty())
        text += std::format("{}{} partition sizes",
                            text.empty() ? "" : ", or for short calls ", ladder.size());
    return text;
}

plan make_plan(const spec& filter, const profile& machine)
{
    const size_t taps = filter.branch_length();
    const auto choose = [&](size_t first, size_t end, size_t outputs) {
        return chooser(filter, machine, first, end, outputs).cheapest();
    };
    const auto outputs_of = [&](size_t inputs) {
        return inputs * filter.interpolation / std::max<size_t>(filter.decimation, 1);
    };

    plan result;
    if (filter.partition > 0 || (taps > machine.ladder_taps && !filter.fraction)) {
        size_t head = filter.partition == 0 ? machine.first_head
                                            : std::max(machine.shortest_head,
                                                       std::bit_ceil(filter.partition));
        for (; head < taps; head *= machine.growth)
            if (const size_t reach = outputs_of(head); reach > 0) {
                const bool called = filter.partition == 0 || result.ladder.empty() ||
                                    head * filter.paths.size() <= most_head_taps;
                result.ladder.push_back(
                    {reach, called ? choose(0, head, reach) : stages{},
                     choose(head, std::min(head * machine.growth, taps), reach)});
            }
    }
    if (filter.partition == 0 || result.ladder.empty() ||
        taps * filter.paths.size() <= most_whole_taps)
        result.whole =
            choose(0, taps,
                   std::clamp<size_t>(outputs_of(filter.call_size), 1, filter.call_size));
    return result;
}

} // namespace gr::cudsp::fir
