// SPDX-License-Identifier: GPL-3.0-or-later
// cudsp_bench: its rows and its options.
#include "calls.h"
#include "flowgraphs.h"
#include "receivers.h"
#include "report.h"
#include "stream/backend.h"
#include "zita.h"

#include <gnuradio/cudsp/convolver.h>

#include <boost/program_options.hpp>

#include <format>
#include <fstream>
#include <future>
#include <iostream>
#include <print>

namespace gr::cudsp::bench {
namespace {

// The convolver's job.
constexpr size_t reverb_taps = 1 << 20;
constexpr int period = 256;
constexpr double audio_rate = 48e3;

void measure_transforms(report& rows)
{
    for (const auto& [size, floor] : {std::pair{64, 0},
                                      {512, 0},
                                      {1000, 0},
                                      {1009, 0},
                                      {1024, 126},
                                      {4096, 124},
                                      {8192, 0},
                                      {12000, 0},
                                      {65536, 98},
                                      {1 << 20, 0}}) {
        const auto points = std::to_string(size);
        if (rows.on_card)
            rows.kernel("bare_cufft_" + points, 0, [=] { return bare_transform(size); });
        rows.kernel("fft_" + points, floor, [=] { return transform(size, true); });
    }
    rows.kernel("fft_real_4096", 0,
                [] { return transform(4096, true, fft::types::from_real); });
    rows.kernel("rfft_4096", 0,
                [] { return transform(4096, false, fft::types::half_spectrum); });
    if (rows.on_card)
        rows.kernel("fft_z_16m", 31,
                    [] { return transform(1 << 24, false, fft::types::complex_double); });

    rows.kernel("spectrum_4096", 124, [] { return power_spectrum(4096, 100); });
    for (const auto& [name, size, averages, folds] : {std::tuple{"4096_each", 4096, 1, 1},
                                                      {"256", 256, 1000, 1},
                                                      {"1000", 1000, 100, 1},
                                                      {"65536", 65536, 10, 1},
                                                      {"1024_polyphase", 1024, 100, 4}})
        rows.kernel(std::string("spectrum_") + name, 0,
                    [=] { return power_spectrum(size, averages, folds); });
}

/// cupy_convolve.py reads the shapes from the rows' names.
void measure_frames(report& rows)
{
    using shape = std::vector<int>;
    const auto named = [](const shape& lengths) {
        std::string text;
        for (const int length : lengths)
            text += std::format("{}{}", text.empty() ? "_" : "x", length);
        return text;
    };
    for (const auto& [frame, kernel] : {std::pair<shape, shape>{{1000}, {100}},
                                        {{16384}, {1024}},
                                        {{100000}, {10000}},
                                        {{512, 512}, {15, 15}},
                                        {{100, 1000}, {5, 64}},
                                        {{256, 256}, {100, 100}},
                                        {{64, 64, 64}, {5, 5, 5}},
                                        {{50, 60, 70}, {20, 20, 20}}})
        for (const sample kind : {sample::complex, sample::real})
            rows.kernel((kind == sample::real ? "frames_f" : "frames_c") + named(frame) +
                            named(kernel),
                        0, [&] { return frames(frame, kernel, kind); });
}

void measure_recursions(report& rows)
{
    const auto row = [&](const std::string& name, double floor, const sections& sos,
                         sample kind = sample::real, size_t vlen = 1) {
        rows.kernel(name, floor, [&] { return bank(sos, kind, vlen); });
    };
    rows.kernel("iir_2", 200, biquad);
    row("sos_8", 74, butterworth(8, 0.2));
    row("sos_16", 68, butterworth(16, 0.2));
    row("sos_8_narrow", 74, narrow_elliptic());
    row("sos_8_complex", 0, butterworth(8, 0.2), sample::complex);
    row("sos_32", 0, butterworth(32, 0.2));
    for (const size_t vlen : {3, 10, 17, 1000, 65536})
        row(std::format("sos_8_by_{}", vlen), 0, butterworth(8, 0.2), sample::real, vlen);
    row("sos_8_narrow_by_100", 0, narrow_elliptic(), sample::real, 100);
    rows.kernel("iir_comb_500", 0, [] { return comb(500); });
    rows.kernel("iir_cic_3", 0, [] { return cic(3, 8); });
}

void measure_neighbours(report& rows)
{
    rows.kernel("channelize_64", 132, [] { return channelizer(64, 1024, 64); });
    for (const auto& [count, taps, decimation] : {std::tuple{8, 100, 8},
                                                  {64, 1024, 32},
                                                  {100, 2000, 50},
                                                  {256, 2048, 256},
                                                  {1000, 12000, 1000},
                                                  {4096, 32768, 4096}})
        rows.kernel(std::format("channelize_{}_by_{}", count, decimation), 0,
                    [=] { return channelizer(count, taps, decimation); });
    rows.kernel("vector_fir_100_by_5", 0, [] { return vector_filter(120, 5, 100); });
    rows.kernel("vector_fir_7", 0, [] { return vector_filter(32, 1, 7); });
    for (const auto& named : elementwise_jobs())
        rows.kernel("map_" + named.first, 0, [&] { return named.second; });
    for (const bool moving : {false, true})
        for (const auto& [length, vlen] :
             {std::pair{4, 1}, {50, 1}, {5000, 1}, {50, 1024}})
            rows.kernel(
                std::format("sum_{}{}_by_{}", moving ? "moving_" : "", length, vlen), 0,
                [moving, length = length, vlen = vlen] {
                    return sum(moving, length, vlen);
                });
}

void measure_rates(report& rows)
{
    measure_transforms(rows);
    measure_frames(rows);
    for (const auto& [taps, floor] :
         {std::pair{16, 220}, {64, 168}, {256, 132}, {1024, 88}, {4096, 40}, {65536, 26}})
        rows.kernel(std::format("fir_ccf_{}", taps), floor,
                    [=] { return filters(taps); });
    rows.kernel("fir_fff_1m", 31, [] { return reverb(reverb_taps, 0); });
    rows.kernel("decim_8", 54, [] { return filters(256, 8); });
    rows.kernel("xlate_20", 82, [] { return translator(481, 20); });
    rows.kernel("resample_3_2", 94, [] { return resampler(99, 3, 2); });
    measure_recursions(rows);
    measure_neighbours(rows);

    rows.flowgraph("host_fft", 5, [] { return transform(4096, true); });
    rows.flowgraph("host_fir", 5, [] { return filters(1024); });
    rows.flowgraph("host_iir", 5,
                   [] { return bank(butterworth(8, 0.2), sample::complex); });
    rows.flowgraph("host_chain", 5, [] { return filters(1024, 1, 4); });
    measure_receivers(rows);
    std::println();
}

pace each_millisecond(double rate) { return {rate, static_cast<size_t>(rate / 1000), 1}; }

void measure_response(report& rows)
{
    const auto job = filters(101);
    if (rows.wanted("behind_file")) {
        rows.figure("file_source_alone_gsps", rate_behind_file(job, {}));
        rows.figure("behind_file_source_gsps", rate_behind_file(job, job.ours()));
    }
    for (const auto& [label, rate] : {std::pair{"48k", 48e3}, {"2400k", 2.4e6}}) {
        const auto at = "_" + std::string(label) + "_ms";
        if (rows.wanted("delay" + at)) {
            const auto times = run_paced(job.ours(), each_millisecond(rate)).delays;
            rows.figure("delay_median" + at, 1e3 * quantile(times, 0.5));
            rows.figure("delay_p99" + at, 1e3 * quantile(times, 0.99));
        }
        if (rows.wanted("queued" + at)) {
            rows.figure("queued" + at, 1e3 * queued_time(job, job.ours(), rate));
            rows.figure("queued_stock" + at, 1e3 * queued_time(job, job.stock(), rate));
        }
    }
    for (const int rate : {2400, 20000})
        if (const auto at = std::format("_{}k_percent_of_a_core", rate);
            rows.wanted("load" + at)) {
            rows.figure("load" + at,
                        100 * run_paced(job.ours(), each_millisecond(1e3 * rate)).load);
            rows.figure("load_stock" + at,
                        100 * run_paced(job.stock(), each_millisecond(1e3 * rate)).load);
        }
    for (const size_t size : {1009, 4096, 12000, 65536, 1 << 24})
        if (const auto name = std::format("ready_fft_{}_ms", size); rows.wanted(name)) {
            const auto fft = transform(size, true);
            const double start = now();
            const auto blocks = fft.ours();
            rows.figure(name, 1e3 * (now() - start));
        }
    if (rows.wanted("idle"))
        rows.figure("idle_percent_of_a_core",
                    100 * run_paced(job.ours(), {1000, 1000, 1}).load);
}

/// The shortest call that a biquad finishes sooner, from host to host, than stock's does.
void measure_break_even(report& rows)
{
    const auto job = biquad();
    const double stock = 1e9 * flowgraph_rate(job, job.stock());
    size_t items = 256;
    while (items < 1 << 20 && quantile(rows.on_card->call_times(job, items, 30), 0.5) >
                                  static_cast<double>(items) / stock)
        items += items / 4;
    rows.figure("iir_break_even_samples", static_cast<double>(items));
}

void measure_convolver(report& rows)
{
    constexpr int calls = reverb_taps / period;
    const auto job = reverb(reverb_taps, period);
    const auto spread = [&](const std::string& name, const std::vector<double>& times) {
        rows.figure(name + "_median_us", 1e6 * quantile(times, 0.5));
        rows.figure(name + "_p999_us", 1e6 * quantile(times, 0.999));
    };
    if (rows.on_card)
        spread("convolver", rows.on_card->call_times(job, period, calls));

    // Faster than real time, to see every rung of the ladder at work.
    const pace quick{10 * audio_rate, period, reverb_taps / (10 * audio_rate)};
    check_flowgraph(job);
    spread("convolver_flowgraph", run_paced(job.ours(), quick).delays);
    spread("empty_flowgraph", run_paced({}, quick).delays);

    const auto block = convolver_fff::make(random_taps(reverb_taps), period);
    auto running =
        std::async(std::launch::async, [&] { return run_paced({block}, quick).delays; });
    while (running.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        block->fade_to(random_taps(reverb_taps), 4 * period);
    spread("convolver_changing", running.get());
}

void measure_channels(report& rows)
{
    if (rows.on_card) {
        const auto found =
            rows.on_card->real_time_channels(reverb_taps, period, audio_rate);
        rows.figure("channels_in_memory", found.fit_in_memory);
        rows.figure("channels_on_average", found.on_average);
        rows.figure("channels_never_late", found.never_late);
    }
    if constexpr (CUDSP_WITH_ZITA)
        rows.figure("zita_channels", zita_channels(reverb_taps, period, audio_rate));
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
    add("sweep", "also sweep the FIR engine over taps, rates and types");
    add("calls", "also sweep call sizes and sources' paces, on other shapes");
    add("channels",
        "also count real-time convolver channels; this fills the card's memory");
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
    report rows(card.get(), given["rows"].as<std::string>(), !given.count("no-stock"));
    measure_rates(rows);
    measure_response(rows);
    if (rows.on_card && rows.wanted("iir_break_even"))
        measure_break_even(rows);
    if (rows.wanted("convolver"))
        measure_convolver(rows);
    if (given.count("sweep") && rows.on_card)
        rows.figure("sweep_cliffs", sweep_fir(*rows.on_card));
    if (given.count("calls"))
        sweep_calls(rows);
    if (given.count("channels"))
        measure_channels(rows);
    if (file.is_open() && !(file << rows.json.dump(2) << '\n' << std::flush))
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
