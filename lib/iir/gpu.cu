// SPDX-License-Identifier: GPL-3.0-or-later
#include "cuda/launch.h"
#include "cuda/memory.h"
#include "engine/arithmetic.h"
#include "iir/scan.cuh"
#include "iir/stepwise.cuh"

#include <algorithm>

namespace gr::cudsp::iir {
namespace {

/// Enough warps to fill a large card; more would only lengthen the join.
constexpr int max_span_bits = 12;

template <class T>
cuda::array<T> zeros(size_t count)
{
    return cuda::array<T>(std::vector<T>(count));
}

/// The feed-forward half, which the two forms of the recursion share.
template <class Sample>
class gpu_engine : public engine
{
public:
    gpu_engine(const spec& filter, size_t longest_call)
        : d_taps(filter.forward), d_tap_count(static_cast<int>(filter.forward.size())),
          d_history(cuda::device_memory(), sizeof(Sample), filter.forward.size()),
          d_longest_call(longest_call)
    {}

    void run(const batch& work, native_queue queue) final
    {
        const planes<const void> in{work.inputs[0]};
        recurse({d_history.followed_by(in, work.produced), d_taps.get(), d_tap_count},
                static_cast<Sample*>(work.outputs[0]), queue);
        d_history.append(in, work.produced, queue);
    }

    counts largest_batch() const final { return {d_longest_call, d_longest_call}; }

private:
    virtual void recurse(const feed_forward& input, Sample* out, native_queue queue) = 0;

    cuda::array<double> d_taps;
    int d_tap_count;
    history d_history;
    size_t d_longest_call;
};

template <class Sample>
class scan_engine : public gpu_engine<Sample>
{
public:
    scan_engine(const spec& filter, const scan_plan& plan)
        : gpu_engine<Sample>(filter, size_t{1} << longest_call_bits),
          d_count(static_cast<int>(plan.sections.size())), d_sections(plan.sections),
          d_powers(plan.over_tiles), d_at_start(zeros<state>(d_count)), d_at_end(d_count),
          d_after_span(d_count << max_span_bits)
    {}

private:
    using state = scan::state<wide_t<Sample>>;

    void recurse(const feed_forward& input, Sample* out, native_queue queue) override
    {
        const int64_t count = input.signal.count;
        const int span_bits = std::max(tile_bits, ceil_log2(count) - max_span_bits);
        const auto spans = static_cast<int>(ceil_div(count, int64_t{1} << span_bits));
        const auto filter_spans = [&](Sample* to, int how_many) {
            cuda::launch(scan::filter_spans<Sample>, ceil_div(how_many, scan::warps),
                         scan::threads, queue,
                         scan::job<Sample>{input, to, d_sections.get(), d_count,
                                           span_bits, how_many, d_at_start.get(),
                                           d_at_end.get(), d_after_span.get()});
        };
        if (spans > 1 && d_count > 0) {
            const int order = 2 * d_count;
            filter_spans(nullptr, spans - 1);
            cuda::launch(scan::join_spans<wide_t<Sample>>, 1, scan::join_threads, queue,
                         &d_after_span.get()->u, spans - 1, order,
                         d_powers.get() + (span_bits - tile_bits) * order * order);
        }
        filter_spans(out, spans);
        std::swap(d_at_start, d_at_end);
    }

    int d_count;
    cuda::array<section> d_sections;
    cuda::array<double> d_powers;
    cuda::array<state> d_at_start;
    cuda::array<state> d_at_end;
    cuda::array<state> d_after_span;
};

template <class Sample>
class stepwise_engine : public gpu_engine<Sample>
{
public:
    // Short launches keep a display's watchdog quiet.
    explicit stepwise_engine(const spec& filter)
        : gpu_engine<Sample>(filter, 1 << 16),
          d_ring_size(ceil_pow2(filter.feedback.size() + stepwise::max_threads)),
          d_recent(zeros<wide_t<Sample>>(d_ring_size))
    {
        std::vector<stepwise::echo> echoes;
        for (size_t k = 0; k < filter.feedback.size(); ++k)
            if (filter.feedback[k] != 0)
                echoes.push_back({static_cast<int>(k + 1), filter.feedback[k]});
        d_echoes = cuda::array<stepwise::echo>(echoes);
        d_echo_count = static_cast<int>(echoes.size());
        if (!echoes.empty())
            d_width = std::min(d_width, echoes.front().lag);
    }

private:
    void recurse(const feed_forward& input, Sample* out, native_queue queue) override
    {
        cuda::launch(stepwise::kernel<Sample>, 1, round_up(d_width, warp_size), queue,
                     input, out, d_echoes.get(), d_echo_count, d_width, d_recent.get(),
                     d_position, static_cast<int64_t>(d_ring_size - 1));
        d_position += input.signal.count;
    }

    size_t d_ring_size;
    cuda::array<wide_t<Sample>> d_recent;
    cuda::array<stepwise::echo> d_echoes;
    int d_echo_count = 0;
    int d_width = stepwise::max_threads;
    int64_t d_position = 0;
};

template <class Sample>
std::unique_ptr<engine> make_typed(const spec& filter)
{
    if (const auto plan = plan_scan(filter))
        return std::make_unique<scan_engine<Sample>>(filter, *plan);
    return std::make_unique<stepwise_engine<Sample>>(filter);
}

} // namespace

std::unique_ptr<engine> make_gpu_engine(const spec& filter)
{
    return filter.complex_signal ? make_typed<float2>(filter) : make_typed<float>(filter);
}

} // namespace gr::cudsp::iir
