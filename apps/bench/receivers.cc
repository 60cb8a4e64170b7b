// SPDX-License-Identifier: GPL-3.0-or-later
#include "receivers.h"

#include "flowgraphs.h"

#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/cudsp/arithmetic.h>
#include <gnuradio/cudsp/file_source.h>
#include <gnuradio/cudsp/fir.h>
#include <gnuradio/cudsp/freq_xlating.h>
#include <gnuradio/cudsp/iir.h>
#include <gnuradio/cudsp/power_spectrum.h>
#include <gnuradio/cudsp/samples.h>
#include <gnuradio/fft/window.h>
#include <gnuradio/filter/firdes.h>

#if CUDSP_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

#include <fstream>
#include <numbers>
#include <unistd.h>

namespace gr::cudsp::bench {
namespace {

constexpr size_t carrier_period =
    8;                          ///< The recordings hold a carrier at 1/8 of their rate.
constexpr double offset = 1e-3; ///< How far below it the FM receiver is tuned.
constexpr size_t bins = 4096;

/// A gibibyte, which no processor's cache holds.
template <class Integer>
temporary_file carrier_at_half_scale()
{
    std::vector<Integer> piece((size_t{1} << 20) / sizeof(Integer));
    for (size_t i = 0; i < piece.size(); ++i) {
        const auto value =
            turn_by(i / 2, carrier_period) * std::ldexp(1, 8 * sizeof(Integer) - 2);
        piece[i] =
            static_cast<Integer>(std::lround(i % 2 == 0 ? value.real() : value.imag()));
    }
    return {piece.data(), piece.size() * sizeof(Integer), 1024};
}

chain fm_receiver()
{
    using filter::firdes;
    return {freq_xlating_fir_filter_ccf::make(20, firdes::low_pass(1, 1, 0.02, 0.005),
                                              1.0 / carrier_period - offset, 1),
            quadrature_demod_cf::make(1),
            fir_filter_fff::make(5, firdes::low_pass(1, 1, 0.08, 0.02)),
            fm_deemph::make(48e3)};
}

chain spectrometer()
{
    return {power_spectrum_cf::make(bins, gr::fft::window::hann(bins), {100})};
}

struct receiver {
    std::string name;
    double floor;
    const char* format;
    temporary_file (*record)();
    chain (*blocks)();
    size_t width;      ///< Floats in an output item,
    double decimation; ///< and the samples that it takes.
    size_t from_end;   ///< The float that is checked,
    double expected;   ///< and its value.
};

void measure_rate(report& rows, const receiver& job)
{
    const auto file = job.record();
    const auto graph = make_top_block("check");
    const auto sink = blocks::vector_sink_f::make(job.width);
    connect(*graph, file_source::make(file.path(), job.format), job.blocks(), sink);
    graph->run();
    // Rounding the carrier to integers moves its power by up to half a percent.
    if (const auto output = sink->data();
        !(std::abs(output.at(output.size() - job.from_end) / job.expected - 1) < 0.01))
        throw std::runtime_error("wrong output from " + job.name);
    const double outputs =
        steady_output_rate(file_source::make(file.path(), job.format, true), job.blocks(),
                           job.width * sizeof(float));
    rows.rate(job.name, {}, 1e-9 * outputs * job.decimation,
              rows.on_card ? job.floor : 0);
}

/// Bytes in use on the card, and in the host's memory.
std::pair<double, double> memory_in_use()
{
    size_t free = 0;
    size_t total = 0;
#if CUDSP_WITH_CUDA
    cudaMemGetInfo(&free, &total);
#endif
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {total - free, pages * getpagesize()};
}

/// Of the FM receiver, behind a radio that writes a millisecond of 100 MS/s at a time.
void measure_costs(report& rows)
{
    const auto receiver = [] {
        auto blocks = fm_receiver();
        blocks.insert(blocks.begin(), interleaved_short_to_complex::make(true));
        return blocks;
    };
    const auto mebibytes = static_cast<double>(receiver().size() << 20);
    const auto before = memory_in_use();
    std::pair<double, double> during;
    std::vector<double> loads(3);
    for (double& load : loads)
        load = run_paced(receiver(), {100e6, 100'000, 0.5}, {1, 100}, [&] {
                   during = memory_in_use();
               }).load;
    rows.figure("fm_100msps_percent_of_a_core", 100 * quantile(loads, 0.5));
    rows.figure("fm_device_mib_a_block", (during.first - before.first) / mebibytes);
    rows.figure("fm_host_mib_a_block", (during.second - before.second) / mebibytes);
}

} // namespace

void measure_receivers(report& rows)
{
    for (const auto& job :
         {receiver{"file_fm", 4, "cs16", carrier_at_half_scale<int16_t>, fm_receiver, 1,
                   100, 1, 2 * std::numbers::pi * 20 * offset},
          receiver{"file_spectrum", 8, "cs8", carrier_at_half_scale<int8_t>, spectrometer,
                   bins, 100.0 * bins, bins / 2 - bins / carrier_period, 0.25}})
        if (rows.wanted(job.name))
            measure_rate(rows, job);
    if (rows.on_card && rows.wanted("fm_costs"))
        measure_costs(rows);
}

} // namespace gr::cudsp::bench
