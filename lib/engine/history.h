// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/memory.h"
#include "engine/portable.h"

namespace gr::cudsp {

/// One or more channels of samples, `pitch` bytes apart.
template <class Void>
struct planes {
    Void* first = nullptr;
    size_t pitch = 0;

    template <class Sample>
    CUDSP_PORTABLE Sample* channel(size_t index) const
    {
        using byte = std::conditional_t<std::is_const_v<Void>, const char, char>;
        return reinterpret_cast<Sample*>(static_cast<byte*>(first) + index * pitch);
    }
};

/// A batch's input with the samples before it. Index 0 is the batch's first sample;
/// outside [-past, count) the signal is zero.
struct signal_view {
    planes<const void> past_end; ///< Just after the sample at index -1.
    int64_t past;
    planes<const void> now;
    int64_t count;

    template <class Sample>
    CUDSP_PORTABLE Sample at(int64_t index) const
    {
        if (index < -past || index >= count)
            return {};
        return (index < 0 ? past_end : now).channel<const Sample>(0)[index];
    }

    /// A view that starts with one of the channels.
    CUDSP_PORTABLE signal_view channel(size_t index) const
    {
        return {{past_end.channel<const char>(index)},
                past,
                {now.channel<const char>(index)},
                count};
    }
};

/// The latest samples of a stream, each channel in one piece.
class history
{
public:
    history(const memory& where, size_t item_size, size_t depth, size_t channels = 1);

    signal_view followed_by(planes<const void> now, size_t count) const;

    /// Costs at most two copies of each sample on average, however short the calls.
    void append(planes<const void> samples, size_t count, native_queue queue);

    /// Takes as much of another history as fits.
    void assign(const history& other, native_queue queue);

    void clear() { d_end = d_seen = 0; }

    /// How far back the signal is known: without limit, if nothing has been forgotten.
    size_t known() const { return d_seen > held() ? held() : SIZE_MAX; }

private:
    size_t held() const { return d_end < d_depth ? d_end : d_depth; }
    planes<const void> from(size_t index) const;
    void copy_in(planes<const void> samples, size_t count, native_queue queue);

    const memory& d_memory;
    size_t d_item_size;
    size_t d_depth;
    size_t d_channels;
    size_t d_pitch; ///< Room for twice the depth.
    std::shared_ptr<std::byte> d_samples;
    size_t d_end = 0;
    uint64_t d_seen = 0;
};

} // namespace gr::cudsp
