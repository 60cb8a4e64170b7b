// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/mirror.h"

#include "engine/arithmetic.h"

namespace gr::cudsp::stream {

mirror::mirror(std::shared_ptr<device> card, size_t least_bytes, filled_by source)
    : d_card(std::move(card)), d_bytes(round_up(least_bytes, d_card->granularity())),
      d_memory(d_card->map_twice(d_bytes))
{
    if (source == filled_by::upload) {
        d_uploads = d_card->make_queue();
        d_last_upload = d_card->make_event();
    }
}

const void* mirror::fetch(uint64_t offset, size_t bytes, const void* host, queue& reader)
{
    if (uploads()) {
        const std::lock_guard lock(d_mutex);
        const uint64_t end = offset + bytes;
        d_uploaded = std::max(d_uploaded, offset);
        if (end > d_uploaded) {
            const auto* missing = static_cast<const char*>(host) + (d_uploaded - offset);
            d_uploads->copy(at(d_uploaded), missing, end - d_uploaded);
            d_uploads->record(*d_last_upload);
            d_uploaded = end;
        }
        reader.await(*d_last_upload);
    }
    return at(offset);
}

} // namespace gr::cudsp::stream
