// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/polyphase_tile.h"

#include "engine/arithmetic.h"

#include <algorithm>
#include <bit>

namespace gr::cudsp::fir {
namespace {

constexpr int warp = 32;
constexpr int usual_threads = 96;
constexpr int most_bytes = 48 << 10;
constexpr int usual_bytes = 35 << 10; ///< Leaves room for enough blocks to hide latency.

/// A pitch with which a walk down the columns meets each memory bank in turn.
int pitch_for(int columns, int rows, int sample_size)
{
    const int banks = 128 / sample_size;
    int offset = std::max(banks / static_cast<int>(std::bit_ceil<size_t>(rows)), 1);
    if (rows % 2 == 1 && rows > 1) // Then the next column can go on where one has ended.
        for (offset = 1; offset * rows % banks != 1;)
            offset += 2;
    return columns + ((offset - columns) & (banks - 1));
}

} // namespace

std::optional<polyphase_tile> polyphase_tile::fit(const spec& filter, size_t taps)
{
    if (filter.interpolation > max_threads || filter.decimation > 512 ||
        taps > most_bytes)
        return std::nullopt;
    const auto in_size = static_cast<int>(working_size(filter.in));
    const auto out_size = static_cast<int>(working_size(filter.out));

    polyphase_tile tile{};
    tile.branches = static_cast<int>(filter.interpolation);
    tile.rows = static_cast<int>(filter.decimation);
    const int last_offset = (tile.branches - 1) * tile.rows / tile.branches;
    tile.lead = tile.rows - 1 - last_offset;
    tile.row_taps = ceil_div(static_cast<int>(taps) + last_offset, tile.rows);
    tile.short_rows = tile.row_taps * tile.rows - (static_cast<int>(taps) + last_offset);

    for (tile.runs = static_cast<int>(
             std::bit_ceil<size_t>(ceil_div(usual_threads, tile.branches)));
         tile.runs > 0; tile.runs /= 2) {
        const int splits =
            std::clamp(max_threads * 5 / 8 / (tile.runs * tile.branches), 1, tile.rows);
        tile.splits = ceil_div(tile.rows, ceil_div(tile.rows, splits));
        // Samples are turned in whole runs.
        tile.in_pitch =
            pitch_for(round_up(tile.columns(), filter.may_turn_samples(taps) ? run : 1),
                      tile.rows, in_size);
        tile.out_pitch = pitch_for(tile.periods(), tile.branches, out_size);
        tile.shared_bytes =
            std::max(tile.rows * tile.in_pitch * in_size,
                     tile.splits * tile.branches * tile.out_pitch * out_size);
        if (tile.threads() <= max_threads &&
            tile.shared_bytes <= (tile.runs > 16 ? usual_bytes : most_bytes))
            return tile;
    }
    return std::nullopt;
}

int polyphase_tile::threads() const { return round_up(runs * branches * splits, warp); }

double polyphase_tile::products() const
{
    // Filling the window on each row costs about as much as two taps. With few runs, the
    // threads of a warp want different taps.
    const double row =
        run * (row_taps + 2.0) * (runs < 16 && splits > 1 ? 1 + 4.0 / runs : 1);
    return threads() * ceil_div(rows, splits) * row;
}

} // namespace gr::cudsp::fir
