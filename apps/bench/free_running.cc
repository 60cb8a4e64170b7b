// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowgraphs.h"

#include "stream/tuning.h"

#include <gnuradio/blocks/file_source.h>
#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/sync_block.h>
#include <gnuradio/top_block.h>

#include <cstring>
#include <format>

namespace gr::cudsp::bench {
namespace {

/// Fills its buffer with random samples once, and from then on only claims to.
class free_source : public sync_block
{
public:
    explicit free_source(size_t item_size)
        : sync_block("free_source",
                     io_signature::make(0, 0, 0),
                     io_signature::make(1, 1, static_cast<int>(item_size))),
          d_item_size(item_size)
    {}

    int work(int count, gr_vector_const_void_star&, gr_vector_void_star& outputs) override
    {
        if (d_written < 2 * stream::tuning::ring_bytes) {
            std::memcpy(outputs[0], random_floats() + d_written / sizeof(float),
                        count * d_item_size);
            d_written += count * d_item_size;
        }
        return count;
    }

private:
    size_t d_item_size;
    size_t d_written = 0;
};

double steady_rate(const workload& job, const block_sptr& source, const chain& blocks)
{
    return 1e-9 * steady_output_rate(source, blocks, job.out_size()) *
           static_cast<double>(job.in_length * job.rate.decimation) /
           static_cast<double>(job.rate.interpolation);
}

} // namespace

temporary_file::temporary_file(const void* data, size_t bytes, int repeats)
    : d_file(std::tmpfile(), std::fclose)
{
    while (repeats-- > 0)
        if (!d_file || std::fwrite(data, bytes, 1, d_file.get()) != 1 ||
            std::fflush(d_file.get()) != 0)
            throw std::runtime_error("cannot write a temporary file");
}

std::string temporary_file::path() const
{
    return std::format("/proc/self/fd/{}", fileno(d_file.get()));
}

double
steady_output_rate(const basic_block_sptr& source, const chain& blocks, size_t out_size)
{
    const auto graph = make_top_block("bench");
    const auto sink = blocks::null_sink::make(out_size);
    connect(*graph, source, blocks, sink);
    graph->start();
    const auto reading_after = [&](double seconds) {
        sleep_for(seconds);
        return std::pair(now(), sink->nitems_read(0));
    };
    std::vector<double> rates;
    for (auto before = reading_after(0.15); rates.size() < 5;) {
        const auto after = reading_after(0.1);
        rates.push_back(static_cast<double>(after.second - before.second) /
                        (after.first - before.first));
        before = after;
    }
    graph->stop();
    graph->wait();
    return quantile(rates, 0.5);
}

void connect(top_block& graph,
             basic_block_sptr source,
             const chain& blocks,
             const block_sptr& sink)
{
    for (const auto& next : blocks)
        graph.connect(std::exchange(source, next), 0, next, 0);
    graph.connect(source, 0, sink, 0);
}

double flowgraph_rate(const workload& job, const chain& blocks)
{
    return steady_rate(job, gnuradio::make_block_sptr<free_source>(job.in_size()),
                       blocks);
}

double rate_behind_file(const workload& job, const chain& blocks)
{
    const temporary_file file(random_floats(), random_float_count / 2 * sizeof(float));
    return steady_rate(
        job, blocks::file_source::make(job.in_size(), file.path().c_str(), true), blocks);
}

void check_flowgraph(const workload& job)
{
    // Enough to go round a ring.
    const size_t items = stream::tuning::ring_bytes * 5 / 4 / job.in_size();
    const size_t floats = job.in_size() / sizeof(float);
    const auto graph = make_top_block("check");
    const size_t out_floats = job.out_size() / sizeof(float);
    const auto sink = blocks::vector_sink_f::make(out_floats);
    connect(*graph,
            blocks::vector_source_f::make(
                {random_floats(), random_floats() + items * floats}, false, floats),
            job.ours(), sink);
    graph->run();
    const auto output = sink->data();
    // A resampler's lead-in makes its output a little shorter.
    const size_t count = output.size() / out_floats;
    const size_t most = items * job.rate.interpolation / job.rate.decimation;
    if (count > most || count + (job.rate.interpolation > 1 ? 100 : 0) < most)
        throw std::runtime_error(std::format("wrong output: its length is {}", count));
    job.check(
        [&](int64_t index) {
            return samples{output.data(), job.out, job.doubles}[index];
        },
        count * job.out_length);
}

} // namespace gr::cudsp::bench
