// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/complex.h"
#include "engine/fourier.h"
#include "engine/pack.h"
#include "spectrum/job.h"
#include "spectrum/spec.h"

#include <algorithm>

namespace gr::cudsp::spectrum {

/// Keeps the past, the running sums and the count of frames.
template <class Backend>
class averaging_engine : public engine
{
public:
    /// `busy_points` of slices at once keep the back end busy.
    averaging_engine(const spec& analysis, size_t pass_points, size_t busy_points)
        : d_spec(analysis),
          d_most_frames(std::max<size_t>(pass_points / analysis.size, 1)),
          d_busy_slices(ceil_div(busy_points, analysis.size)), d_window(analysis.window),
          d_past(Backend::where(),
                 (analysis.real ? 1 : 2) * sizeof(float),
                 analysis.window.size()),
          d_partial(analysis.bins() *
                    (2 + std::min(d_most_frames,
                                  4 * std::max(d_busy_slices,
                                               d_most_frames / longest_slice + 1)))),
          d_carried(analysis.bins()), d_carry_on(analysis.bins())
    {
        operations_an_output =
            static_cast<double>(analysis.averages) *
            fourier{{static_cast<int>(analysis.size)}, true, analysis.real}.operations();
    }

    void run(const batch& work, native_queue queue) final
    {
        const auto hop = static_cast<int64_t>(d_spec.hop);
        const auto length = static_cast<int64_t>(d_spec.window.size());
        const auto frames_before = [&](size_t input) {
            return std::max<int64_t>(static_cast<int64_t>(input) - work.phase, 0) / hop;
        };
        const planes<const void> in{work.inputs[0]};
        if (const int64_t first = frames_before(0), end = frames_before(work.consumed);
            end > first) {
            const averaging sums = sums_of(first, end, work.outputs[0]);
            sum_frames({d_past.followed_by(in, work.consumed), d_window.get(),
                        static_cast<int>(d_spec.size),
                        static_cast<int>(length / d_spec.size), hop,
                        work.phase + hop - length},
                       sums, queue);
            sum_partial_slices(sums, queue);
        }
        d_past.append(in, work.consumed, queue);
    }

    size_t lead_in(start_kind kind) const final
    {
        const size_t length = d_spec.window.size();
        return kind == start_kind::fresh ? length - std::min(length, d_spec.hop) : 0;
    }

    void inherit(const engine& previous, native_queue queue) final
    {
        d_past.assign(static_cast<const averaging_engine&>(previous).d_past, queue);
    }

    counts largest_batch() const final
    {
        return {std::min<size_t>(d_most_frames * d_spec.hop, 1U << 30), UINT64_MAX};
    }

protected:
    /// Delivers the sum of each slice.
    virtual void
    sum_frames(const frames& input, const averaging& sums, native_queue queue) = 0;

    spec d_spec;
    size_t d_most_frames;

private:
    static constexpr size_t longest_slice = 64;

    averaging sums_of(size_t first, size_t end, void* out) const
    {
        const size_t period = d_spec.averages;
        // Neither the frames of a slice nor the slices of a period should be many.
        const size_t root = 1U << ceil_log2(std::min(period, end - first)) / 2;
        const size_t wanted = std::clamp<size_t>(
            std::max(ceil_div(end - first, d_busy_slices), root / 4), 1, longest_slice);
        const size_t length = ceil_div(period, ceil_div(period, wanted));
        const size_t slices = ceil_div(period, length);
        const size_t last_slice =
            (end - 1) / period * slices + (end - 1) % period / length;
        const auto narrow = [](size_t count) { return static_cast<uint32_t>(count); };
        return {narrow(first),
                narrow(end),
                narrow(period),
                narrow(length),
                divisor(slices),
                narrow(first / length),
                narrow(last_slice + 1 - first / length),
                d_spec.peak_hold,
                narrow(d_spec.size),
                divisor(d_spec.bins()),
                narrow(d_spec.shift ? d_spec.size / 2 : 0),
                static_cast<float>(d_spec.scale /
                                   static_cast<double>(d_spec.peak_hold ? 1 : period)),
                d_spec.decibels,
                static_cast<float*>(out),
                d_partial.get(),
                d_carried.get(),
                d_carry_on.get()};
    }

    void sum_partial_slices(const averaging& sums, native_queue queue)
    {
        const uint32_t last = (sums.end - 1) / sums.period_length;
        const bool one_slice = sums.slices_per_period.value() == 1;
        if (one_slice && sums.first == 0 && sums.end % sums.period_length == 0)
            return;
        const uint32_t step = one_slice ? std::max(last, 1U) : 1;
        Backend::run_tasks(sum_slices{sums, step}, (last / step + 1) * d_spec.bins(),
                           queue);
        std::swap(d_carried, d_carry_on);
    }

    size_t d_busy_slices;
    Backend::template array<float> d_window;
    history d_past;
    Backend::template array<float> d_partial;
    Backend::template array<double> d_carried;
    Backend::template array<double> d_carry_on;
};

/// The pointwise step that lays the batch's frames out, weighed and folded. `ByFrame`
/// takes each as a channel; otherwise the index runs through all.
template <class Sample, bool ByFrame>
struct cut_frames {
    frames input;
    uint32_t first;
    divisor size;
    Sample* out;

    CUDSP_PORTABLE Sample read(size_t channel, size_t i) const
    {
        const auto [frame, point] = ByFrame
                                        ? divisor::result{static_cast<uint32_t>(channel),
                                                          static_cast<uint32_t>(i)}
                                        : size.divide(i);
        const int start = input.start_of(first + frame);
        if (ByFrame && start >= 0 && input.folds == 1)
            return input.signal.now.channel<const Sample>(0)[start + i] * input.window[i];
        Sample sum{};
        for (auto at = static_cast<int>(point); at < input.folds * input.size;
             at += input.size)
            sum = sum + input.signal.at<Sample>(start + at) * input.window[at];
        return sum;
    }

    CUDSP_PORTABLE void write(size_t channel, size_t i, Sample value) const
    {
        out[channel * size.value() + i] = value;
    }
};

/// A row of tasks for each slice.
template <class Across>
struct sum_spectra {
    averaging work;
    Across across;
    const complex_of<float>* spectra;
    uint32_t kept; ///< Bins in each. Those of a real frame beyond them mirror the others.

    CUDSP_PORTABLE void operator()(uint32_t task) const
    {
        const auto [index, first_bin] = across.place(task);
        const slice part = work.slice_at(index);
        float sums[Across::lanes] = {};
        for (uint32_t frame = part.first; frame < part.end; ++frame)
            for (uint32_t lane = 0; lane < Across::lanes; ++lane) {
                const uint32_t bin = first_bin + lane;
                const auto [x, y] = spectra[(frame - work.first) * kept +
                                            (bin < kept ? bin : work.size - bin)];
                sums[lane] = work.combine(sums[lane], x * x + y * y);
            }
        for (uint32_t lane = 0; lane < Across::lanes; ++lane)
            work.deliver(index, part, first_bin + lane, sums[lane]);
    }
};

/// For any size, by the back end's library.
template <class Backend, class Sample>
class library_engine : public averaging_engine<Backend>
{
public:
    library_engine(const spec& analysis, size_t busy_points)
        : averaging_engine<Backend>(
              analysis,
              std::min(analysis.call_size,
                       Backend::most_pass_bytes / (2 * sizeof(float))),
              busy_points),
          d_kind{{static_cast<int>(analysis.size)}, true, analysis.real},
          d_plans(d_kind, this->d_most_frames),
          d_frames(this->d_most_frames * analysis.size),
          d_spectra(this->d_most_frames * d_kind.bins())
    {
        this->method = Backend::fft_library;
    }

private:
    void
    sum_frames(const frames& input, const averaging& sums, native_queue queue) override
    {
        const size_t count = sums.end - sums.first;
        constexpr bool by_frame = !Backend::launches_cost;
        Backend::for_each(
            cut_frames<Sample, by_frame>{input, sums.first, divisor(sums.size),
                                         d_frames.get()},
            by_frame ? count : 1, by_frame ? sums.size : count * sums.size, queue);
        d_plans.run(d_frames.get(), d_spectra.get(), count, queue);
        with_tasks_across<Backend, float>(sums.bins.value(), [&](auto across) {
            Backend::run_tasks(
                sum_spectra<decltype(across)>{sums, across, d_spectra.get(),
                                              static_cast<uint32_t>(d_kind.bins())},
                across.tasks_for(sums.slice_count), queue);
        });
    }

    fourier d_kind;
    Backend::fft_plans d_plans;
    Backend::template array<Sample> d_frames;
    Backend::template array<complex_of<float>> d_spectra;
};

template <class Backend>
std::unique_ptr<engine> make_library_engine(const spec& analysis, size_t busy_points)
{
    if (analysis.real)
        return std::make_unique<library_engine<Backend, float>>(analysis, busy_points);
    return std::make_unique<library_engine<Backend, complex_of<float>>>(analysis,
                                                                        busy_points);
}

} // namespace gr::cudsp::spectrum
