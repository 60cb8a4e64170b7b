// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/pacer.h"
#include "suite.h"

#include <algorithm>

using namespace gr::cudsp::stream;

namespace {

constexpr uint64_t stock_ring = 8191;
constexpr uint64_t whole_ring = 1 << 22;
constexpr double unpaced = 1e12;

/// A writer and a reader at given rates, on a made-up clock.
struct connection {
    pacer bound{stock_ring, whole_ring};
    seconds now{0};
    uint64_t written = 0;
    uint64_t read = 0;
    uint64_t limit = 0;
    uint64_t dropped = 0; ///< What a radio could not write.
    uint64_t peak_fill = 0;

    void run(double duration, double write_rate, double read_rate, double step = 1e-3)
    {
        peak_fill = 0;
        for (const auto end = now + seconds(duration); now < end; now += seconds(step)) {
            const auto wanted = static_cast<uint64_t>(write_rate * step);
            const uint64_t taken = std::min(wanted, room());
            dropped += wanted - taken;
            written += taken;
            room(); // The scheduler asks again at once.
            peak_fill = std::max(peak_fill, written - read);
            read += std::min(written - read, static_cast<uint64_t>(read_rate * step));
        }
    }

    uint64_t room()
    {
        const uint64_t next = bound.limit(now, written, read, 1);
        CPPUNIT_ASSERT(next >= limit && next <= read + whole_ring);
        limit = next;
        return limit - written;
    }
};

} // namespace

TEST(pacer, a_slow_sink_gets_a_stock_queue)
{
    for (const double rate : {8e3, 48e3, 2e6}) {
        connection audio;
        audio.run(5, unpaced, rate);
        ASSERT_EQUAL(stock_ring, audio.peak_fill);
    }
}

TEST(pacer, a_fast_sink_gets_milliseconds)
{
    connection transmitter;
    transmitter.run(5, unpaced, 50e6, 1e-4);
    CPPUNIT_ASSERT(transmitter.peak_fill < 50e6 * 0.005);
}

TEST(pacer, a_free_run_soon_gets_the_whole_ring)
{
    connection flat_out;
    flat_out.run(0.02, 1e15, 1e15, 1e-4);
    ASSERT_EQUAL(whole_ring, flat_out.peak_fill);
}

TEST(pacer, a_radio_rides_out_a_stall_in_the_whole_ring)
{
    for (const double rate : {250e3, 2.4e6}) {
        connection radio;
        radio.run(1, rate, unpaced);
        radio.run(0.95 * whole_ring / rate, rate, 0);
        radio.run(9, rate, 3 * rate);
        ASSERT_EQUAL(0, radio.dropped);
        ASSERT_EQUAL(radio.written, radio.read);
    }
}

TEST(pacer, a_burst_after_silence_is_no_pace)
{
    connection push_to_talk;
    push_to_talk.run(3, 0, 48e3);
    push_to_talk.run(3, unpaced, 48e3);
    ASSERT_EQUAL(stock_ring, push_to_talk.peak_fill);
}

TEST(pacer, two_clocks_that_drift_build_no_long_queue)
{
    connection receiver;
    receiver.run(600, 49e3, 48e3);
    CPPUNIT_ASSERT(receiver.peak_fill < 48000);
}

TEST(pacer, a_reader_may_need_more)
{
    connection hungry;
    CPPUNIT_ASSERT(!hungry.bound.need(100));
    CPPUNIT_ASSERT(hungry.bound.need(100000));
    ASSERT_EQUAL(100000, hungry.room());
}
