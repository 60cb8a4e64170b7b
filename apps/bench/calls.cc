// SPDX-License-Identifier: GPL-3.0-or-later
#include "calls.h"

#include "engine/arithmetic.h"
#include "flowgraphs.h"

#include <print>

namespace gr::cudsp::bench {
namespace {

using named_jobs = std::vector<std::pair<std::string, workload>>;

workload in_a_row(workload job, size_t count)
{
    job.ours = repeated(job.ours, count);
    job.stock = repeated(job.stock, count);
    job.make_engine = nullptr;
    return job;
}

named_jobs untuned_jobs()
{
    const auto scaling = elementwise_jobs().front().second;
    return {{"scale", scaling},
            {"scale_20_times", in_a_row(scaling, 20)},
            {"moving_sum_37", sum(true, 37)},
            {"sum_12_by_7", sum(false, 12, 7)},
            {"fir_77", filters(77)},
            {"fir_3001", filters(3001)},
            {"xlate_12", translator(203, 12)},
            {"fft_48", transform(48, true)},
            {"sos_6", bank(butterworth(6, 0.13), sample::complex)},
            {"sos_6_by_12", bank(butterworth(6, 0.13), sample::real, 12)},
            {"sos_8_narrow", bank(narrow_elliptic(), sample::real)},
            {"channelize_24", channelizer(24, 300, 24)},
            {"vector_fir_12", vector_filter(90, 4, 12)}};
}

/// The items nearest to so many samples that give a whole number of outputs.
size_t items_of(const workload& job, double samples)
{
    return round_up<size_t>(ceil_div(static_cast<size_t>(samples), job.in_length),
                            job.rate.decimation);
}

void measure_call_sizes(report& rows, card_bench& card, const named_jobs& jobs)
{
    constexpr int least_bits = 6;
    constexpr int most_bits = 24;
    std::print("\n{:16}", "us a call of");
    for (int bits = least_bits; bits <= most_bits; bits += 2)
        std::print(" {:8}", 1 << bits);
    for (const auto& [name, job] : jobs) {
        if (!job.make_engine)
            continue;
        std::print("\n{:16}", name);
        for (int bits = least_bits; bits <= most_bits; bits += 2) {
            const size_t items = items_of(job, 1 << bits);
            const double time = 1e-3 * static_cast<double>(items * job.in_length) /
                                card.kernel_rate(job, 0.003, items);
            rows.json["call_us"][name][std::to_string(1 << bits)] = time;
            std::print(" {:8.1f}", time);
        }
    }
    std::println();
}

/// Prints the median delay and the load, or what share of the pace was kept.
void measure_pace(nlohmann::ordered_json& figures,
                  const chain& blocks,
                  const workload& job,
                  double rate)
{
    const auto costs = run_paced(
        blocks,
        {rate / static_cast<double>(job.in_length), items_of(job, rate / 1000), 0.2},
        job.rate);
    if (costs.kept < 0.9 || costs.delays.empty()) {
        std::print("  keeps {:4.0f}%", 100 * costs.kept);
        figures = {{"kept", costs.kept}};
        return;
    }
    const double delay = 1e3 * quantile(costs.delays, 0.5);
    std::print("  {:6.2f} {:3.0f}%", delay, 100 * costs.load);
    figures = {{"delay_ms", delay}, {"cores", costs.load}};
}

void measure_paces(report& rows, const named_jobs& jobs)
{
    const std::pair<const char*, double> paces[] = {
        {"48k", 48e3}, {"2.4M", 2.4e6}, {"20M", 20e6}, {"200M", 200e6}};
    std::print("\n{:22}", "ms of delay, and load");
    for (const auto& each : paces)
        std::print("  {:>11}", each.first);
    std::println("  {:>11}", "free, GS/s");
    for (const auto& [name, job] : jobs)
        for (const auto& [whose, make] :
             {std::pair{"ours", job.ours}, {"stock", job.stock}}) {
            if (!make || (whose == std::string("stock") && !rows.with_stock()))
                continue;
            auto& figures = rows.json["paced"][name][whose];
            std::print("{:16} {:>5}", name, whose);
            for (const auto& [label, rate] : paces)
                measure_pace(figures[label], make(), job, rate);
            const double rate = flowgraph_rate(job, make());
            figures["free_gsps"] = rate;
            std::println("  {:11.3g}", rate);
            std::fflush(stdout);
        }
}

} // namespace

void sweep_calls(report& rows)
{
    auto jobs = untuned_jobs();
    std::erase_if(jobs,
                  [&](const auto& job) { return !rows.wanted("calls_" + job.first); });
    if (rows.on_card)
        measure_call_sizes(rows, *rows.on_card, jobs);
    measure_paces(rows, jobs);
}

} // namespace gr::cudsp::bench
