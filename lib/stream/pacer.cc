// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/pacer.h"

#include <algorithm>
#include <cmath>

namespace gr::cudsp::stream {
namespace {

constexpr seconds shortest_horizon{0.004};
constexpr seconds longest_horizon{0.05};
constexpr double round_trips_queued = 8;

/// The drain is averaged over so many horizons. The burst that fills the rings downstream
/// at the start then hardly counts, and a free run still reaches full size in about a
/// hundred batches.
constexpr double horizons_averaged = 16;

constexpr seconds window_length{0.1};

/// A self-paced writer may run this much faster than measured, and this far ahead.
constexpr double pace_margin = 2;
constexpr seconds head_start{0.25};

/// A running reader that has not caught up by then never will: its clock is slower.
constexpr seconds patience{10};

} // namespace

pacer::pacer(uint64_t least, uint64_t most)
    : d_least(std::min(least, most)), d_most(most), d_horizon(shortest_horizon)
{}

uint64_t
pacer::limit(seconds now, uint64_t written, uint64_t read, uint64_t smallest_write)
{
    if (d_last_call.count() < 0) {
        d_last_call = d_window.start = now;
        d_last_read = d_window.read = read;
        d_window.written = written;
    }
    const seconds elapsed = now - d_last_call;
    d_drained *= std::exp(-elapsed / (horizons_averaged * d_horizon));
    d_drained += static_cast<double>(read - d_last_read);
    d_last_call = now;
    d_last_read = read;
    const double bound =
        std::max(static_cast<double>(d_least), d_drained / horizons_averaged);

    if (d_held)
        d_window.held += elapsed;
    d_window.least_fill = std::min(d_window.least_fill, written - read);
    if (now - d_window.start >= window_length)
        close_window(now, written, read, bound);
    const double ride_out = pace_margin * d_pace * (head_start + d_backlog).count();

    const auto fill = std::min(d_most, static_cast<uint64_t>(std::max(bound, ride_out)));
    d_limit = std::max({d_limit, read + fill, written});
    d_held = d_limit - written < smallest_write;
    return d_limit;
}

void pacer::close_window(seconds now, uint64_t written, uint64_t read, double bound)
{
    const seconds length = now - d_window.start;
    if (d_window.held > length / 2 || d_lagging > patience) {
        d_pace = d_last_rate = 0;
        d_backlog = d_lagging = {};
    } else if (static_cast<double>(d_window.least_fill) <= bound) {
        // Two windows must agree, so that one burst is not taken for a pace.
        const auto rate =
            static_cast<double>(written - d_window.written) / length.count();
        d_pace = std::min(rate, d_last_rate);
        d_last_rate = rate;
        d_backlog = d_lagging = {};
    } else {
        d_backlog += length;
        if (read != d_window.read)
            d_lagging += length;
    }
    d_window = {now, written, read};
}

bool pacer::need(uint64_t items)
{
    const uint64_t before = d_least;
    d_least = std::clamp(items, d_least, d_most);
    return d_least != before;
}

void pacer::note_round_trip(seconds time)
{
    const auto wanted =
        std::clamp(round_trips_queued * time, shortest_horizon, longest_horizon);
    d_horizon += (wanted - d_horizon) / 16;
}

} // namespace gr::cudsp::stream
