// SPDX-License-Identifier: GPL-3.0-or-later
#include "report.h"

#include "flowgraphs.h"

#include <print>

namespace gr::cudsp::bench {

constexpr double h200_copy_gbps = 4170;

report::report(stream::device* card, const std::string& pattern, bool with_stock)
    : d_pattern(pattern), d_with_stock(with_stock)
{
    json["card"] = card ? card->name() : "none (CPU back end)";
    std::println("{}", json["card"].get<std::string>());
    if (card) {
        on_card.emplace(*card);
        figure("device_copy_gbps", on_card->copy_rate());
        figure("upload_gbps", on_card->bus_rate(true, false));
        figure("download_gbps", on_card->bus_rate(false, true));
        figure("both_ways_gbps", on_card->bus_rate(true, true));
    }
    std::println("\n{:24} {:>9} {:>9} {:>9}   (GS/s)", "row", "ours", "floor", "stock");
}

void report::kernel(const std::string& name,
                    double floor,
                    const std::function<workload()>& make)
{
    if (!on_card)
        return flowgraph(name, 0, make);
    if (!wanted(name))
        return;
    const auto job = make();
    rate(name, job, on_card->kernel_rate(job),
         floor * json["device_copy_gbps"].get<double>() / h200_copy_gbps);
}

void report::flowgraph(const std::string& name,
                       double floor,
                       const std::function<workload()>& make)
{
    if (!wanted(name))
        return;
    const auto job = make();
    check_flowgraph(job);
    rate(name, job, flowgraph_rate(job, job.ours()), on_card ? floor : 0);
    // Other users of the host can take a share of the bus at any time.
    if (on_card)
        figure(name + "_both_ways_gbps", on_card->bus_rate(true, true));
}

void report::figure(const std::string& name, double value)
{
    json[name] = value;
    std::println("{:34} {:9.5g}", name, value);
    std::fflush(stdout);
}

void report::rate(const std::string& name, const workload& job, double ours, double floor)
{
    json[on_card ? "gsps" : "cpu_gsps"][name] = ours;
    std::print("{:24} {:9.4g} ", name, ours);
    floor > 0 ? std::print("{:9.3g} ", floor) : std::print("{:>9} ", "");
    if (job.stock && d_with_stock) {
        const double stock = flowgraph_rate(job, job.stock());
        json["stock_gsps"][name] = stock;
        std::print("{:9.3g}", stock);
    }
    std::println("{}", ours < floor ? "   under the floor" : "");
    std::fflush(stdout);
}

} // namespace gr::cudsp::bench
