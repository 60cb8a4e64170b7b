// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/chunks.h"

#include "engine/arithmetic.h"

#include <algorithm>
#include <bit>

namespace gr::cudsp::iir {
namespace {

// Measured on an H200.
constexpr size_t lanes_to_fill_a_card = size_t{1} << 16;
constexpr size_t most_joined_states = size_t{1} << 19;

/// The whole chunks in a warp; 0 with so many channels that their lanes need no help.
size_t rows_of(size_t channels) { return channels <= 8 ? warp_size / channels : 0; }

/// A thread filters about so many samples in the time that joining takes.
size_t cost_of_joining(size_t sections) { return 2048 / (sections + 2); }

} // namespace

size_t most_lanes(size_t sections)
{
    return std::min(lanes_to_fill_a_card, most_joined_states / sections);
}

chunking cut_into_chunks(size_t items,
                         size_t channels,
                         size_t sections,
                         std::optional<size_t> memory)
{
    const auto in_runs = [](size_t count) { return round_up<size_t>(count, run_length); };
    const size_t lanes = most_lanes(sections);
    const size_t most_chunks = rows_of(channels) > 0
                                   ? lanes / warp_size * rows_of(channels)
                                   : std::max<size_t>(lanes / channels, 1);
    size_t length = in_runs(ceil_div(items, most_chunks));
    size_t warm_up = 0;
    if (memory && *memory <= std::max(length, cost_of_joining(sections) / 2)) {
        warm_up = in_runs(*memory);
        // Short chunks read memory more in order, if warming up for each costs little.
        const size_t short_length = 4 * warm_up * sections;
        length = length >= 4 * short_length ? short_length : std::max(length, warm_up);
    } else if (items <= cost_of_joining(sections)) {
        length = items;
    } else {
        length = std::bit_ceil(std::max(length, 16 * sections));
    }
    if (length >= items)
        return {static_cast<int>(in_runs(items)), 1, 0};
    return {static_cast<int>(length), static_cast<int>(ceil_div(items, length)),
            static_cast<int>(warm_up)};
}

tiling::tiling(size_t channel_count, int chunk_length, size_t value_size)
    : channels(channel_count), rows(rows_of(channels)),
      lanes(rows > 0 ? rows * channels : warp_size)
{
    for (uint32_t step = 0; step < run_length; ++step) {
        in_memory[step] = step * channels;
        in_tile[step] = step * warp_size;
        if (rows > 0) {
            const uint32_t own =
                std::min(step, lanes - 1); // Spare steps repeat the last.
            const uint32_t row = own / channels;
            in_memory[step] = row * chunk_length * channels + own % channels * warp_size;
            // A gap after each row keeps the lanes that filter on different banks.
            in_tile[step] = own * warp_size + row * channels;
        }
        in_tile[step] *= value_size;
        farthest = in_memory[step];
    }
}

} // namespace gr::cudsp::iir
