// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>

namespace gr::cudsp::stream {

/// What a block has to do between its batches, and when it ends.
class agenda
{
public:
    using chore = std::function<void()>;

    /// For message handlers: has the chore done once. The scheduler handles all waiting
    /// messages first, so slow handlers could starve the stream.
    void before_next_batch(chore work) { d_next = std::move(work); }

    void before_output(uint64_t output, chore work)
    {
        d_appointments.emplace(output, std::move(work));
    }

    /// The block ends after so many outputs, counted over all runs or since
    /// reset_count(). Any thread may call these two.
    void set_length(uint64_t outputs) { d_length = outputs; }
    void reset_count() { d_counted = 0; }

    void count(uint64_t outputs) { d_counted += outputs; }
    bool ended() const { return d_counted >= d_length; }

    /// Does what is due before an output. Returns the outputs from there to the next
    /// appointment or the end.
    uint64_t advance_to(uint64_t output)
    {
        if (d_next)
            std::exchange(d_next, nullptr)();
        while (!d_appointments.empty() && d_appointments.begin()->first <= output)
            d_appointments.extract(d_appointments.begin()).mapped()();

        const uint64_t length = d_length;
        const uint64_t left = length - std::min<uint64_t>(d_counted, length);
        return d_appointments.empty()
                   ? left
                   : std::min(left, d_appointments.begin()->first - output);
    }

private:
    chore d_next;
    std::multimap<uint64_t, chore> d_appointments;
    std::atomic<uint64_t> d_length = UINT64_MAX;
    std::atomic<uint64_t> d_counted = 0;
};

} // namespace gr::cudsp::stream
