// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/memory.h"

namespace gr::cudsp {

/// A batch's input with the samples before it. Index 0 is the batch's first sample;
/// outside [-past, count) the signal is zero.
struct signal_view {
    const void* past_end; ///< Just after the sample at index -1.
    int64_t past;
    const void* now;
    int64_t count;
};

/// The latest samples of a stream, in one piece.
class history
{
public:
    history(const memory& where, size_t item_size, size_t depth);

    signal_view followed_by(const void* now, size_t count) const;

    /// Costs at most two copies of each sample on average, however short the calls.
    void append(const void* samples, size_t count, native_queue queue);

    /// Takes as much of another history as fits.
    void assign(const history& other, native_queue queue);

    void clear() { d_end = 0; }

private:
    std::byte* at(size_t index) const { return d_samples.get() + index * d_item_size; }

    const memory& d_memory;
    size_t d_item_size;
    size_t d_depth;
    std::shared_ptr<std::byte> d_samples; ///< Room for three times the depth.
    size_t d_end = 0;
};

} // namespace gr::cudsp
