// SPDX-License-Identifier: GPL-3.0-or-later
// Pins what lib/stream/wiring.cc and ring.cc take of GNU Radio beyond its documentation.
#include "flowgraph.h"
#include "suite.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/blocks/head.h>
#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/blocks/null_source.h>
#include <gnuradio/host_buffer.h>
#include <gnuradio/sync_block.h>

#include <thread>

using namespace gr;
using namespace gr::cudsp;
using namespace gr::cudsp::test;
using namespace std::chrono_literals;

namespace {

constexpr int word = sizeof(int);

/// A stock-style copy block that a test can watch and bend.
struct probe : gr::block {
    explicit probe(buffer_type type = buffer_double_mapped::type)
        : block("probe",
                io_signature::make(1, 1, word, type),
                io_signature::make(1, 1, word, type))
    {}

    bool start() override
    {
        on_start();
        return true;
    }

    void forecast(int /*noutput_items*/, gr_vector_int& required) override
    {
        required[0] = static_cast<int>(history()) + undeclared_need;
    }

    int general_work(int noutput_items,
                     gr_vector_int& ninput_items,
                     gr_vector_const_void_star& input_items,
                     gr_vector_void_star& output_items) override
    {
        on_work();
        undeclared_need = 0;
        const int count =
            std::min(noutput_items, ninput_items[0] - static_cast<int>(history()) + 1);
        std::copy_n(static_cast<const int*>(input_items[0]), count,
                    static_cast<int*>(output_items[0]));
        consume_each(count);
        return count;
    }

    std::function<void()> on_start = [] {};
    std::function<void()> on_work = [] {};
    int undeclared_need = 0;
};

auto make_probe(buffer_type type = buffer_double_mapped::type)
{
    return gnuradio::make_block_sptr<probe>(type);
}

stream::ring* ring_after(const block_sptr& writer)
{
    return dynamic_cast<stream::ring*>(writer->detail()->output(0).get());
}

/// Runs the blocks between a source and a sink, and expects the samples back.
void check_passes(const std::vector<basic_block_sptr>& chain, size_t count = 500'000)
{
    const auto graph = make_top_block("pin");
    const auto sink = between(*graph, ramp(count), chain);
    graph->run();
    CPPUNIT_ASSERT(sink->data() == ramp(count));
}

} // namespace

TEST(runtime, our_factory_makes_what_counts_as_a_stock_buffer)
{
    const auto ours = make_copy();
    CPPUNIT_ASSERT(ours->output_signature()->stream_buffer_type(0) ==
                   buffer_double_mapped::type);
    check_passes({ours});
    CPPUNIT_ASSERT(ring_after(ours));
    CPPUNIT_ASSERT(ours->max_noutput_items() >=
                   static_cast<int>(ring_after(ours)->bufsize()));
}

TEST(runtime, every_start_precedes_any_work)
{
    const auto early = make_probe();
    const auto late = make_probe();
    std::atomic<bool> started = false;
    std::atomic<bool> worked_first = false;
    late->on_start = [&] {
        std::this_thread::sleep_for(100ms);
        started = true;
    };
    early->on_work = [&] { worked_first = worked_first || !started; };
    check_passes({early, late});
    CPPUNIT_ASSERT(!worked_first);
}

TEST(runtime, a_stock_writers_buffer_can_be_replaced_in_start)
{
    const auto writer = make_probe();
    const auto sibling = make_probe();
    sibling->set_history(4);
    sibling->declare_sample_delay(3);
    const auto graph = make_top_block("take-over");
    const auto ours = between(*graph, ramp(100000, 1), {writer, make_copy()});
    const auto theirs = blocks::vector_sink_i::make();
    connect(*graph, {writer, sibling, theirs});
    graph->run();

    CPPUNIT_ASSERT(ring_after(writer));
    ASSERT_EQUAL(stream::tuning::ring_bytes / word, ring_after(writer)->bufsize());
    ASSERT_EQUAL(3, sibling->detail()->input(0)->sample_delay());
    auto delayed = ramp(100000 - 3, 1);
    delayed.insert(delayed.begin(), 3, 0);
    CPPUNIT_ASSERT(theirs->data() == delayed);
    CPPUNIT_ASSERT(ours->data() == ramp(100000, 1));
}

TEST(runtime, a_users_cap_on_a_buffer_is_honoured)
{
    const auto writer = make_probe();
    const auto ours = make_copy();
    writer->set_max_output_buffer(2048);
    ours->set_max_output_buffer(4096);
    check_passes({writer, ours});
    ASSERT_EQUAL(2048, ring_after(writer)->bufsize());
    ASSERT_EQUAL(4096, ring_after(ours)->bufsize());
}

TEST(runtime, only_unlock_drops_the_preload_and_the_counters)
{
    const auto reader = make_probe();
    reader->set_history(2);
    std::vector<int> preloads;
    reader->on_start = [&] {
        preloads.push_back(reader->detail()->input(0)->items_available());
        ASSERT_EQUAL(0, reader->nitems_read(0));
    };
    const auto graph = make_top_block("restarts");
    connect(*graph,
            {blocks::null_source::make(word), reader, blocks::null_sink::make(word)});
    for (int run = 0; run < 2; ++run) {
        graph->start();
        graph->lock();
        graph->unlock();
        graph->stop();
        graph->wait();
    }
    CPPUNIT_ASSERT((preloads == std::vector{1, 0, 1, 0}));
}

TEST(runtime, only_unlock_keeps_details_and_resets_new_buffers)
{
    const auto source = blocks::null_source::make(word);
    const auto inserted = make_copy();
    const auto watcher = make_probe();
    bool pristine = false;
    watcher->on_start = [&] { pristine = ring_after(inserted)->pristine(); };
    const auto graph = make_top_block("insertion");
    connect(*graph, {source, blocks::null_sink::make(word)});
    graph->start();
    const auto first_detail = source->detail();
    graph->lock();
    connect(*graph, {source, inserted, watcher, blocks::null_sink::make(word)});
    graph->unlock();
    graph->stop();
    graph->wait();
    CPPUNIT_ASSERT(source->detail() == first_detail && !pristine);
    graph->start();
    graph->stop();
    graph->wait();
    CPPUNIT_ASSERT(source->detail() != first_detail && pristine);
}

TEST(runtime, a_reader_that_needs_more_than_it_declared_is_served)
{
    const auto hungry = make_probe();
    hungry->undeclared_need = 300'000;
    check_passes({make_copy(), hungry});
}

TEST(runtime, a_finished_reader_ends_the_writer_soon)
{
    const auto ours = make_copy();
    const auto graph = make_top_block("head");
    connect(*graph, {blocks::null_source::make(word), ours,
                     blocks::head::make(word, 1000), blocks::null_sink::make(word)});
    graph->run();
    CPPUNIT_ASSERT(ours->nitems_written(0) <= 1000 + 16384);
}

TEST(runtime, another_modules_buffer_on_either_side)
{
    const auto ours = make_copy();
    check_passes({make_probe(host_buffer::type), ours, make_probe(host_buffer::type)});
    CPPUNIT_ASSERT(!ring_after(ours));
}

TEST(runtime, locking_under_load_never_hangs)
{
    const auto sink = blocks::null_sink::make(word);
    const auto graph = make_top_block("locks");
    connect(*graph, {blocks::null_source::make(word), make_copy(), make_copy(), sink});
    graph->start();
    for (int i = 0; i < 50; ++i) {
        while (sink->nitems_read(0) < 100000)
            std::this_thread::sleep_for(100us);
        graph->lock();
        graph->unlock();
    }
    graph->stop();
    graph->wait();
    ASSERT_EQUAL(1, sink->detail()->input(0)->buffer()->nreaders());
}
