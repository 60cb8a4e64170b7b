// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/mirror.h"

#include "engine/arithmetic.h"

namespace gr::cudsp::stream {

mirror::mirror(std::shared_ptr<device> card,
               size_t least_bytes,
               std::shared_ptr<queue> uploads)
    : d_card(std::move(card)), d_bytes(round_up(least_bytes, d_card->granularity())),
      d_memory(d_card->map_twice(d_bytes)), d_uploads(std::move(uploads)),
      d_last_upload(d_uploads ? d_card->make_event(false) : nullptr)
{}

size_t mirror::fetch(
    uint64_t offset, size_t bytes, const void* host, queue& reader, stopwatch& watch)
{
    if (!uploads())
        return 0;
    const std::scoped_lock lock(d_mutex);
    d_uploaded = std::max(d_uploaded, offset);
    const size_t missing = offset + bytes - std::min(offset + bytes, d_uploaded);
    if (missing > 0) {
        watch.time(*d_uploads, [&] {
            d_uploads->copy(at(d_uploaded),
                            static_cast<const char*>(host) + (bytes - missing), missing);
        });
        d_uploads->record(*d_last_upload);
        d_uploaded += missing;
    }
    reader.await(*d_last_upload);
    return missing;
}

} // namespace gr::cudsp::stream
