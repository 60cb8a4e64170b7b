// SPDX-License-Identifier: GPL-3.0-or-later
#include "flowgraphs.h"

#include <gnuradio/blocks/null_source.h>
#include <gnuradio/blocks/throttle.h>
#include <gnuradio/sync_block.h>
#include <gnuradio/top_block.h>

#include <cstring>
#include <ctime>

namespace gr::cudsp::bench {
namespace {

double cpu_seconds(clockid_t clock)
{
    timespec used{};
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

/// Notes when each write of the source has arrived whole.
class timing_sink : public sync_block
{
public:
    timing_sink(int item_size, size_t per_write)
        : sync_block("timing_sink",
                     io_signature::make(1, 1, item_size),
                     io_signature::make(0, 0, 0)),
          d_per_write(per_write)
    {}

    int work(int count, gr_vector_const_void_star&, gr_vector_void_star&) override
    {
        times.resize((nitems_read(0) + count) / d_per_write, now());
        used = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
        return count;
    }

    std::vector<double> times;
    std::atomic<double> used = 0;

private:
    size_t d_per_write;
};

/// Writes a fixed number of samples at a time, like a radio, and notes when.
class paced_source : public sync_block
{
public:
    struct write {
        double time;
        double others_used; ///< CPU seconds of the process, but for source and sink.
    };

    paced_source(int item_size,
                 const pace& radio,
                 double seconds,
                 const timing_sink& sink)
        : sync_block("paced_source",
                     io_signature::make(0, 0, 0),
                     io_signature::make(1, 1, item_size)),
          d_bytes(item_size * radio.items_a_write),
          d_period(static_cast<double>(radio.items_a_write) / radio.items_a_second),
          d_seconds(seconds), d_sink(sink)
    {
        set_output_multiple(static_cast<int>(radio.items_a_write));
    }

    int work(int, gr_vector_const_void_star&, gr_vector_void_star& outputs) override
    {
        if (!writes.empty()) {
            const double start = writes.front().time;
            if (writes.back().time > start + d_seconds)
                return WORK_DONE;
            sleep_for(std::max(writes.back().time + d_period / 2,
                               start + d_period * static_cast<double>(writes.size())) -
                      now());
        }
        std::memcpy(outputs[0], random_floats() + writes.size(), d_bytes);
        const double others = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) -
                              cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - d_sink.used;
        writes.push_back({now(), others});
        return output_multiple();
    }

    double period() const { return d_period; }

    std::vector<write> writes;

private:
    size_t d_bytes;
    double d_period;
    double d_seconds;
    const timing_sink& d_sink;
};

} // namespace

paced_costs run_paced(const chain& blocks,
                      const pace& radio,
                      const flow& rate,
                      const std::function<void()>& meanwhile)
{
    constexpr double warm_up = 0.1;
    constexpr int without_blocks = sizeof(float);
    const auto sink = gnuradio::make_block_sptr<timing_sink>(
        blocks.empty() ? without_blocks
                       : blocks.back()->output_signature()->sizeof_stream_item(0),
        radio.items_a_write * rate.interpolation / rate.decimation);
    const auto source = gnuradio::make_block_sptr<paced_source>(
        blocks.empty() ? without_blocks
                       : blocks.front()->input_signature()->sizeof_stream_item(0),
        radio, warm_up + radio.seconds, *sink);
    const auto graph = make_top_block("paced");
    connect(*graph, source, blocks, sink);
    graph->start();
    sleep_for(warm_up);
    meanwhile();
    graph->wait();

    const auto& writes = source->writes;
    size_t first = 0;
    while (first + 2 < writes.size() && writes[first].time < writes[0].time + warm_up)
        ++first;
    const double elapsed = writes.back().time - writes[first].time;
    paced_costs costs{{},
                      (writes.back().others_used - writes[first].others_used) / elapsed,
                      static_cast<double>(writes.size() - 1 - first) * source->period() /
                          elapsed};
    for (size_t i = first; i < sink->times.size(); ++i)
        costs.delays.push_back(sink->times[i] - writes[i].time);
    return costs;
}

double queued_time(const workload& job, const chain& blocks, double sample_rate)
{
    const auto source = blocks::null_source::make(job.in_size());
    const auto sink = blocks::throttle::make(job.in_size(), sample_rate);
    const auto graph = make_top_block("queue");
    connect(*graph, source, blocks, sink);
    graph->start();
    uint64_t most = 0;
    for (int i = 0; i < 200; ++i) {
        sleep_for(0.005);
        const uint64_t read = sink->nitems_read(0);
        most = std::max(most, source->nitems_written(0) - read);
    }
    graph->stop();
    graph->wait();
    return static_cast<double>(most) / sample_rate;
}

} // namespace gr::cudsp::bench
