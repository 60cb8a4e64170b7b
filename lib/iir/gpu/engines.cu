// SPDX-License-Identifier: GPL-3.0-or-later
#include "device/backend.cuh"
#include "iir/fade.h"
#include "iir/gpu/cascade_engine.cuh"
#include "iir/gpu/direct.cuh"
#include "iir/plan.h"

#include <bit>

namespace gr::cudsp::iir {
namespace {

/// Echoes on the card.
template <class Tap>
class echo_list
{
public:
    echo_list(const taps& values, size_t first, double sign)
    {
        const auto found = echoes_of<Tap>(values, first, sign);
        d_echoes = cuda::array<echo<Tap>>(found);
        count = static_cast<int>(found.size());
        shortest_lag = found.empty() ? INT32_MAX : found.front().lag;
        longest_lag = found.empty() ? 1 : found.back().lag;
    }

    echoes<Tap> view() const { return {d_echoes.get(), count}; }

    int count;
    int shortest_lag;
    int longest_lag;

private:
    cuda::array<echo<Tap>> d_echoes;
};

/// The feed-forward taps in a pass of their own; then a cascade, or steps.
template <class Sample, class Tap>
class direct_engine : public engine
{
public:
    direct_engine(const direct_spec& filter, const plan& chosen)
        : d_forward(filter.b, 0, 1), d_feedback(filter.a, 1, -1),
          d_history(cuda::device_memory(), sizeof(Sample), filter.b.size()),
          // Short launches keep a display's watchdog quiet.
          d_longest(std::clamp<size_t>(
              (size_t{1} << 28) / (d_feedback.count + d_forward.count / 16 + 1),
              warp_size,
              size_t{1} << (chosen.sections.empty() && d_feedback.count > 0 ? 18 : 20))),
          d_between(d_feedback.count > 0 ? d_longest : 0)
    {
        if (chosen.sections.empty()) {
            d_ring_size = std::bit_ceil(filter.a.size() + feedback_threads);
            d_recent = cuda::array<Value>(std::vector<Value>(d_ring_size));
        } else {
            d_cascade.emplace(cascade<real_section>::of(chosen.sections),
                              is_real<Sample> ? 1 : 2);
        }
        method = d_feedback.count == 0 ? "forward taps"
                 : d_cascade           ? "forward taps, then parallel sections"
                                       : "direct form, step by step";
    }

    void run(const batch& work, native_queue queue) override
    {
        const planes<const void> in{work.inputs[0]};
        auto* const out = static_cast<Sample*>(work.outputs[0]);
        const auto forward_to = [&](auto* to) {
            cuda::launch(
                feed_forward<Sample, Tap, std::remove_pointer_t<decltype(to)>>,
                ceil_div(work.produced, size_t{forward_threads} * forward_outputs),
                forward_threads, queue, d_history.followed_by(in, work.produced),
                d_forward.view(), to);
            d_history.append(in, work.produced, queue);
        };
        if (d_feedback.count == 0)
            return forward_to(out);
        forward_to(d_between.get());
        if (d_cascade)
            d_cascade->filter(reinterpret_cast<const double*>(d_between.get()), out,
                              work.produced, queue);
        else
            step_through(out, work.produced, queue);
    }

    counts largest_batch() const override { return {d_longest, d_longest}; }

private:
    using Value = decltype(widen(Sample{}));

    void step_through(Sample* out, size_t count, native_queue queue)
    {
        constexpr int taps_per_thread = 4;
        const int width =
            std::clamp(d_feedback.shortest_lag, warp_size, feedback_threads);
        const int span = round_up(width, warp_size);
        const int sharers =
            std::clamp(d_feedback.count / taps_per_thread, 1, feedback_threads / span);
        const auto walk = [&](auto kernel, int threads) {
            cuda::launch(
                kernel, 1, threads, queue, d_between.get(), out, static_cast<int>(count),
                feedback_job<Tap, Value>{d_feedback.view(), width, d_recent.get(),
                                         d_position, d_ring_size - 1});
        };
        if (d_feedback.longest_lag > most_held_lags)
            walk(feed_back<Sample, Tap, Value>, sharers * span);
        else
            cuda::with_constant<2, 4>(ceil_log2(d_feedback.longest_lag), [&]<int Bits>() {
                walk(feed_back_held<1 << Bits, Sample, Tap, Value>, warp_size);
            });
        d_position += count;
    }

    echo_list<Tap> d_forward;
    echo_list<Tap> d_feedback;
    history d_history;
    size_t d_longest;
    cuda::array<Value> d_between;
    std::optional<cascade_engine<real_section, double>> d_cascade;
    cuda::array<Value> d_recent;
    uint32_t d_ring_size = 0;
    uint32_t d_position = 0;
};

struct single_pole_engine : cascade_engine<real_section, float> {
    using cascade_engine::cascade_engine;

    void inherit(const engine& previous, native_queue queue) override
    {
        copy_state(static_cast<const single_pole_engine&>(previous), queue);
    }
};

template <class Section, class In>
std::unique_ptr<engine> make_cascade(const plan& chosen, size_t channels)
{
    return described("parallel sections",
                     std::make_unique<cascade_engine<Section, In>>(
                         cascade<Section>::of(chosen.sections), channels));
}

} // namespace

std::unique_ptr<engine> make_gpu_engine(const direct_spec& given)
{
    const direct_spec filter = divided_out(given);
    const plan chosen = make_plan(filter);
    if (!chosen.forward_first)
        return chosen.complex_taps ? make_cascade<complex_section, float2>(chosen, 1)
                                   : make_cascade<real_section, float>(
                                         chosen, filter.complex_signal ? 2 : 1);
    if (chosen.complex_taps)
        return std::make_unique<direct_engine<float2, double2>>(filter, chosen);
    if (filter.complex_signal)
        return std::make_unique<direct_engine<float2, double>>(filter, chosen);
    return std::make_unique<direct_engine<float, double>>(filter, chosen);
}

std::unique_ptr<engine> make_gpu_engine(const bank_spec& bank)
{
    if (bank.is_single_pole)
        return described("a single pole", std::make_unique<single_pole_engine>(
                                              bank.filter, bank.channels));
    const decay response(bank.filter);
    return described("parallel sections",
                     with_fade(std::make_unique<cascade_engine<real_section, float>>(
                                   bank.filter, bank.channels, response),
                               bank, response, cuda::device_memory(),
                               cuda::backend::for_each<blend>));
}

} // namespace gr::cudsp::iir
