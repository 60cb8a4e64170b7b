// SPDX-License-Identifier: GPL-3.0-or-later
// cudsp_bench: which rows there are, and how they are reported.
#include "rows.h"
#include "stream/backend.h"

#include <boost/program_options.hpp>
#include <nlohmann/json.hpp>

#include <fstream>
#include <iostream>
#include <regex>

namespace gr::cudsp::bench {
namespace {

class report
{
public:
    report(std::shared_ptr<stream::device> card,
           const std::string& pattern,
           bool with_stock)
        : d_card(std::move(card)), d_pattern(pattern), d_with_stock(with_stock)
    {
        json["card"] = d_card ? d_card->name() : "none (CPU back end)";
        std::printf("%s\n", json["card"].get<std::string>().c_str());
        if (d_card) {
            figure("device_copy_gbps", device_copy_rate(*d_card));
            figure("upload_gbps", bus_rate(*d_card, true, false));
            figure("download_gbps", bus_rate(*d_card, false, true));
            figure("both_ways_gbps", bus_rate(*d_card, true, true));
        }
        std::printf("\n%-24s %9s %9s %9s   (GS/s)\n", "row", "ours", "floor", "stock");
    }

    /// `floor` is for an H200, and is scaled by the card's copy rate.
    void
    kernel(const std::string& name, double floor, const std::function<workload()>& make)
    {
        if (!d_card)
            return flowgraph(name, 0, make);
        if (!wanted(name))
            return;
        const auto job = make();
        rate(name, job, kernel_rate(*d_card, job),
             floor * json["device_copy_gbps"].get<double>() / 4170);
    }

    void flowgraph(const std::string& name,
                   double floor,
                   const std::function<workload()>& make)
    {
        if (!wanted(name))
            return;
        const auto job = make();
        check_flowgraph(job);
        rate(name, job, flowgraph_rate(job, job.ours()), d_card ? floor : 0);
    }

    void figures(const std::string& name,
                 const std::function<void(const workload&)>& measure,
                 const std::function<workload()>& make)
    {
        if (wanted(name))
            measure(make());
    }

    void figure(const std::string& name, double value)
    {
        json[name] = value;
        std::printf("%-34s %9.4g\n", name.c_str(), value);
        std::fflush(stdout);
    }

    nlohmann::ordered_json json;

private:
    bool wanted(const std::string& name) const
    {
        return std::regex_search(name, d_pattern);
    }

    void rate(const std::string& name, const workload& job, double ours, double floor)
    {
        json[d_card ? "gsps" : "cpu_gsps"][name] = ours;
        std::printf("%-24s %9.4g ", name.c_str(), ours);
        floor > 0 ? std::printf("%9.3g ", floor) : std::printf("%9s ", "");
        if (job.stock && d_with_stock) {
            const double stock = flowgraph_rate(job, job.stock());
            json["stock_gsps"][name] = stock;
            std::printf("%9.3g", stock);
        }
        std::printf("%s\n", ours < floor ? "   under the floor" : "");
        std::fflush(stdout);
    }

    std::shared_ptr<stream::device> d_card;
    std::regex d_pattern;
    bool d_with_stock;
};

void measure_rates(report& rows)
{
    for (const auto& [size, floor] : {std::pair{1024, 126}, {4096, 124}, {65536, 98}}) {
        const auto points = std::to_string(size);
        rows.kernel("bare_cufft_" + points, 0, [size = size] {
            auto job = spectrum(size, false);
            job.stock = nullptr;
            return job;
        });
        rows.kernel("fft_" + points, floor, [size = size] { return spectrum(size); });
    }
    for (const auto& [taps, floor] :
         {std::pair{16, 220}, {64, 168}, {256, 132}, {1024, 88}, {4096, 40}, {65536, 26}})
        rows.kernel("fir_ccf_" + std::to_string(taps), floor,
                    [taps = taps] { return filters(true, taps); });
    rows.kernel("fir_fff_1m", 31, [] { return filters(false, 1 << 20); });
    rows.kernel("decim_8", 54, [] { return filters(true, 256, 8); });
    rows.kernel("iir_2", 200, biquad);

    rows.flowgraph("host_fft", 5, [] { return spectrum(4096); });
    rows.flowgraph("host_fir", 5, [] { return filters(true, 1024); });
    rows.flowgraph("host_chain", 5, [] { return filters(true, 1024, 1, 4); });
}

void measure_response(report& rows)
{
    std::printf("\n");
    const auto short_filter = [] { return filters(true, 101); };
    rows.figures(
        "behind_file",
        [&](const workload& job) {
            rows.figure("file_source_alone_gsps", rate_behind_file(job, {}));
            rows.figure("behind_file_source_gsps", rate_behind_file(job, job.ours()));
        },
        short_filter);

    for (const auto& [label, rate] : {std::pair{"48k", 48e3}, {"2400k", 2.4e6}}) {
        const auto at = "_" + std::string(label) + "_ms";
        rows.figures(
            "delay" + at,
            [&, rate = rate](const workload& job) {
                const auto per_write = static_cast<int>(rate / 1000);
                const auto times = delays(job, job.ours(), rate, per_write, 1000);
                rows.figure("delay_median" + at, 1e3 * quantile(times, 0.5));
                rows.figure("delay_p99" + at, 1e3 * quantile(times, 0.99));
            },
            short_filter);
        rows.figures(
            "queued" + at,
            [&, rate = rate](const workload& job) {
                rows.figure("queued" + at, 1e3 * queued_time(job, job.ours(), rate));
                rows.figure("queued_stock" + at,
                            1e3 * queued_time(job, job.stock(), rate));
            },
            short_filter);
    }
    rows.figures(
        "idle",
        [&](const workload& job) {
            rows.figure("idle_percent_of_a_core", 100 * idle_load(job));
        },
        short_filter);

    rows.figures(
        "convolver",
        [&](const workload& job) {
            check_flowgraph(job);
            // Faster than real time, to see every rung of the ladder at work.
            const auto times = delays(job, job.ours(), 500e3, 256, 4096);
            rows.figure("convolver_median_us", 1e6 * quantile(times, 0.5));
            rows.figure("convolver_p999_us", 1e6 * quantile(times, 0.999));
        },
        [] { return reverb(1 << 20, 256); });
}

int run(int argc, char** argv)
{
    namespace po = boost::program_options;
    po::options_description options(
        "Usage: cudsp_bench [OPTION]...\n"
        "Measures gr-cudsp beside the hardware's ceilings and the stock blocks");
    auto add = options.add_options();
    add("help,h", "show this text");
    add("json", po::value<std::string>()->value_name("FILE"),
        "write the figures to FILE too");
    add("rows", po::value<std::string>()->value_name("REGEX")->default_value(""),
        "measure only the rows whose names match");
    add("no-stock", "leave out the stock blocks' rates");
    add("cpu", "measure the CPU back end, in flowgraphs");
    po::variables_map given;
    po::store(po::command_line_parser(argc, argv).options(options).positional({}).run(),
              given);
    if (given.count("help")) {
        std::cout << options;
        return 0;
    }

    std::ofstream file;
    if (given.count("json")) {
        file.open(given["json"].as<std::string>());
        if (!file)
            throw std::runtime_error("cannot write " + given["json"].as<std::string>());
    }
    setenv("GR_CONF_CUDSP_BACKEND", given.count("cpu") ? "cpu" : "gpu", 1);
    const auto card = stream::choose_device({}, arguments("cudsp_bench"));
    const stream::device_scope scope(card.get());
    report rows(card, given["rows"].as<std::string>(), !given.count("no-stock"));
    measure_rates(rows);
    measure_response(rows);
    if (file.is_open() && !(file << rows.json.dump(2) << std::endl))
        throw std::runtime_error("cannot write " + given["json"].as<std::string>());
    return 0;
}

} // namespace
} // namespace gr::cudsp::bench

int main(int argc, char** argv)
{
    try {
        return gr::cudsp::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "cudsp_bench: " << error.what() << '\n';
        return 1;
    }
}
