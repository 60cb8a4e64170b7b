// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <chrono>
#include <cstdint>

namespace gr::cudsp::stream {

using seconds = std::chrono::duration<double>;

/// Decides how far a ring may fill.
///
/// A full ring holds minutes of audio, so when the reader sets the pace the fill is
/// bounded to a few milliseconds of the drain. When the writer keeps a pace of its own,
/// as a radio does, it may go on at that pace into the whole ring while a reader stalls.
class pacer
{
public:
    /// `least` and `most` bound the fill, in items.
    pacer(uint64_t least, uint64_t most);

    /// The position up to which the writer may write. It never moves back, because work
    /// in flight already counts on it. `smallest_write` is the least room of any use.
    uint64_t limit(seconds now, uint64_t written, uint64_t read, uint64_t smallest_write);

    uint64_t least() const { return d_least; }

    /// Raises the least fill; true if that changed it.
    bool need(uint64_t items);

    /// Notes how long a neighbour took over a batch. Slow batches need a longer queue.
    void note_round_trip(seconds time);

private:
    void close_window(seconds now, uint64_t written, uint64_t read, double bound);

    uint64_t d_least;
    uint64_t d_most;
    uint64_t d_limit = 0;

    seconds d_horizon;    ///< How much of the drain may be queued.
    double d_drained = 0; ///< Items read lately, fading with age.
    seconds d_last_call{-1};
    uint64_t d_last_read = 0;
    bool d_held = false; ///< The last call left the writer no room.

    /// The stretch of time over which the writer's pace is being judged.
    struct window {
        seconds start{0};
        uint64_t written = 0;
        uint64_t read = 0;
        seconds held{0};
        uint64_t least_fill = UINT64_MAX;
    } d_window;
    double d_last_rate = 0;
    double d_pace = 0;    ///< The writer's own rate; 0 if the reader sets the pace.
    seconds d_backlog{0}; ///< How long the fill has been over its bound,
    seconds d_lagging{0}; ///< and how much of that with the reader running.
};

} // namespace gr::cudsp::stream
