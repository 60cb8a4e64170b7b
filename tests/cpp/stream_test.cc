// SPDX-License-Identifier: GPL-3.0-or-later
// The streaming core, with the shapes of block that it is designed for.
#include "../stand_in/device.h"
#include "flowgraph.h"
#include "suite.h"

using namespace gr;
using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

constexpr size_t word = sizeof(int);

/// An item too long to be worked on in host memory, so that the bus sees all of it.
constexpr size_t frame = 2 * stream::tuning::in_place_bytes / word;

/// The block only marks its batches: lengths and tags are the subject.
void check_rate(uint64_t interpolation, uint64_t decimation, int most_outputs)
{
    const auto mark = [=](const batch& work, const custom_block::copier& copy) {
        const auto* in = static_cast<const int*>(work.inputs[0]);
        if (work.consumed > 0) // Marks each batch's first output with its first input.
            copy(work.outputs[0], in, word);
    };
    const auto graph = make_top_block("rate");
    const auto resampler = gnuradio::make_block_sptr<custom_block>(
        1, 1, word, flow{interpolation, decimation}, mark);
    if (most_outputs > 0)
        resampler->set_max_noutput_items(most_outputs);
    std::vector<tag_t> tags(40);
    for (size_t i = 0; i < tags.size(); ++i) {
        tags[i].offset = 25 * i;
        tags[i].key = pmt::mp("mark");
    }
    const auto sink = blocks::vector_sink_i::make();
    connect(*graph, {blocks::vector_source_i::make(ramp(1009, 1), false, 1, tags),
                     resampler, sink});
    graph->run();

    ASSERT_EQUAL(1009 * interpolation / decimation, sink->data().size());
    ASSERT_EQUAL(1, sink->data().front());
    ASSERT_EQUAL(tags.size(), sink->tags().size());
    for (size_t i = 0; i < tags.size(); ++i)
        ASSERT_EQUAL((2 * tags[i].offset * interpolation + decimation) / (2 * decimation),
                     sink->tags()[i].offset);
}

} // namespace

TEST(stream, a_long_stream_wraps_every_ring)
{
    const auto graph = make_top_block("long");
    const auto values = ramp(30'000'001);
    const auto sink = between(*graph, values, {make_copy(), make_copy(), make_copy()});
    graph->run();
    CPPUNIT_ASSERT(sink->data() == values);
}

TEST(stream, empty_and_tiny_streams)
{
    for (const size_t count : {0, 1, 2}) {
        const auto graph = make_top_block("tiny");
        const auto sink = between(*graph, ramp(count), {make_copy(), make_copy()});
        graph->run();
        CPPUNIT_ASSERT(sink->data() == ramp(count));
    }
}

TEST(stream, items_of_any_size)
{
    for (const auto& [length, items] : {std::pair<size_t, size_t>{3, 4'000'000},
                                        {1009, 20000},
                                        {3 << 20, 11},
                                        {64 << 20, 2}}) {
        const auto graph = make_top_block("vectors");
        const auto values = ramp(length * items);
        const auto sink = between(
            *graph, values, {make_copy(length * word), make_copy(length * word)}, length);
        graph->run();
        CPPUNIT_ASSERT(sink->data() == values);
    }
    CPPUNIT_ASSERT_THROW(make_copy((256 << 20) + word), std::invalid_argument);
}

TEST(stream, several_inputs_and_outputs)
{
    const auto swap = gnuradio::make_block_sptr<custom_block>(
        2, 2, word, flow{}, [](const batch& work, const auto& copy) {
            copy(work.outputs[0], work.inputs[1], work.produced * word);
            copy(work.outputs[1], work.inputs[0], work.produced * word);
        });
    const size_t count = 1'000'003;
    const auto graph = make_top_block("swap");
    const auto first = between(*graph, ramp(count), {make_copy(), swap});
    const auto second = blocks::vector_sink_i::make();
    const auto after = make_copy();
    graph->connect(blocks::vector_source_i::make(ramp(count, 7)), 0, swap, 1);
    graph->connect(swap, 1, after, 0);
    graph->connect(after, 0, second, 0);
    graph->run();
    CPPUNIT_ASSERT(first->data() == ramp(count, 7));
    CPPUNIT_ASSERT(second->data() == ramp(count));
}

TEST(stream, any_rate_keeps_its_length_and_tags)
{
    for (const int most_outputs : {0, 3}) {
        check_rate(5, 1, most_outputs);
        check_rate(1, 4, most_outputs);
        check_rate(3, 2, most_outputs);
        check_rate(147, 160, most_outputs);
    }
}

TEST(stream, a_source_that_ends)
{
    const auto values = ramp(3'000'001);
    const auto source = gnuradio::make_block_sptr<custom_block>(
        0, 1, word, flow{}, [&](const batch& work, const auto& copy) {
            copy(work.outputs[0], &values[work.first_output], work.produced * word);
        });
    stream::runner::of(*source)->plans().set_length(values.size());
    const auto graph = make_top_block("source");
    const auto sink = blocks::vector_sink_i::make();
    connect(*graph, {source, make_copy(), sink});
    graph->run();
    CPPUNIT_ASSERT(sink->data() == values);
}

TEST(stream, an_engine_beyond_the_memory_leaves_the_old_one)
{
    const auto ours = make_copy();
    const auto graph = make_top_block("memory");
    const auto sink = between(*graph, ramp(1'000'000), {ours});
    graph->start();
    std::string error;
    try {
        stream::runner::of(*ours)->set_engine([](bool) {
            if (!on_cuda()) // A sanitizer would abort instead.
                throw std::bad_alloc();
            target_memory().allocate(size_t{1} << 50);
            return nullptr;
        });
    } catch (const std::exception& thrown) {
        error = thrown.what();
    }
    graph->wait();
    CPPUNIT_ASSERT_MESSAGE(error,
                           error.find(on_cuda() ? "GPU memory failed: out of memory"
                                                : "bad_alloc") != std::string::npos);
    CPPUNIT_ASSERT(sink->data() == ramp(1'000'000));
}

TEST(stream, a_sink)
{
    const auto values = ramp(1'000'001);
    std::vector<int> received(values.size());
    const auto sink = gnuradio::make_block_sptr<custom_block>(
        1, 0, word, flow{}, [&](const batch& work, const auto& copy) {
            copy(&received[work.first_output], work.inputs[0], work.consumed * word);
        });
    const auto graph = make_top_block("sink");
    connect(*graph, {blocks::vector_source_i::make(values), make_copy(), sink});
    graph->run();
    CPPUNIT_ASSERT(received == values);
}

TEST(bus, a_chain_crosses_once_each_way)
{
    const auto graph = make_top_block("chain");
    const auto values = ramp(20 * frame);
    between(*graph, values,
            {make_copy(frame * word), make_copy(frame * word), make_copy(frame * word)},
            frame);
    stand_in_take_uploaded();
    stand_in_take_downloaded();
    graph->run();
    ASSERT_EQUAL(values.size() * word, stand_in_take_uploaded());
    ASSERT_EQUAL(values.size() * word, stand_in_take_downloaded());
}

TEST(bus, readers_on_one_card_share_an_upload)
{
    const auto graph = make_top_block("fan-out");
    const auto values = ramp(20 * frame);
    const auto source = blocks::vector_source_i::make(values, false, frame);
    const auto first = make_copy(frame * word);
    std::vector<blocks::vector_sink_i::sptr> sinks;
    const auto branch = [&](const block_sptr& from, int card) {
        connect(*graph, {from, make_copy(frame * word, {"gpu", card}),
                         sinks.emplace_back(blocks::vector_sink_i::make(frame))});
    };
    connect(*graph, {source, first});
    branch(source, 0);
    branch(source, 0);
    branch(source, 1);
    branch(first, 1);
    stand_in_take_uploaded();
    graph->run();
    ASSERT_EQUAL(3 * values.size() * word, stand_in_take_uploaded());
    for (const auto& sink : sinks)
        CPPUNIT_ASSERT(sink->data() == values);
}
