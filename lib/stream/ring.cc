// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/ring.h"

#include "engine/arithmetic.h"
#include "stream/host_pages.h"
#include "stream/report.h"

#include <gnuradio/block.h>
#include <gnuradio/block_detail.h>

#include <climits>
#include <format>
#include <numeric>

namespace gr::cudsp::stream {
namespace {

/// The scheduler tells a reader how much its block is waiting for. This one passes it on.
class ring_reader : public buffer_reader
{
public:
    ring_reader(ring& source, buffer_sptr owner, unsigned index, block_sptr link)
        : buffer_reader(std::move(owner), index, std::move(link)), d_ring(source)
    {}

    bool input_blkd_cb_ready(int items_required) const override
    {
        d_ring.reader_needs(items_required);
        return false;
    }

private:
    ring& d_ring;
};

} // namespace

ring::ring(size_t items, size_t least_items, size_t item_size, const block_sptr& writer)
    : buffer(buffer_mapping_type::double_mapped, 0, item_size, 1, 1, writer),
      d_bytes(round_up(items * item_size, page_size())),
      d_period(d_bytes / std::gcd(d_bytes, item_size)),
      d_smallest_write(std::max(writer->output_multiple(), writer->min_noutput_items())),
      d_pacer(least_items - 1, items - 1)
{
    if (d_period > UINT_MAX || items > INT_MAX)
        throw std::length_error(
            std::format("cudsp: {} needs a buffer of {} bytes, which is too large",
                        writer->alias(), d_bytes));
    d_pages = map_host_twice(d_bytes);
    d_base = reinterpret_cast<char*>(d_pages.get());
    d_bufsize = items;
    d_write_index = d_period; // The same place as 0, which a reset sets.
}

std::shared_ptr<mirror> ring::mirror_on(const device& card) const
{
    for (const auto& copy : d_mirrors)
        if (copy->card() == &card)
            return copy;
    return nullptr;
}

buffer_reader_sptr
ring::add_reader(const block_sptr& link, unsigned preload, unsigned sample_delay)
{
    auto reader = std::make_shared<ring_reader>(*this, shared_from_this(),
                                                index_sub(d_write_index, preload), link);
    reader->declare_sample_delay(sample_delay);
    d_readers.push_back(reader.get());
    return reader;
}

bool ring::pin(device& card)
{
    try {
        if (d_pin.use_count() == 0) {
            if (card.runs_cuda())
                populate(d_pages.get(), d_bytes);
            d_pin = card.pin(d_pages.get(), 2 * d_bytes);
        }
    } catch (const std::runtime_error& error) {
        warn("transfers from " + link()->alias() + " will be slow: " + error.what());
    }
    return d_pin != nullptr;
}

void ring::note_round_trip(seconds time)
{
    const gr::thread::scoped_lock lock(d_mutex);
    d_pacer.note_round_trip(time);
}

void ring::reader_needs(size_t items)
{
    gr::thread::scoped_lock lock(d_mutex);
    if (d_pacer.need(items + d_smallest_write - 1)) {
        lock.unlock();
        link()->detail()->d_tpb.notify_msg(); // Wakes the writer.
    }
}

// The scheduler holds the mutex around this call.
int ring::space_available()
{
    uint64_t fill = 0;
    uint64_t least_read = d_abs_write_offset;
    for (const auto* reader : d_readers) {
        fill = std::max<uint64_t>(fill, reader->items_available());
        least_read = std::min(least_read, reader->nitems_read());
    }
    if (least_read != d_last_min_items_read) {
        // It spares a whole buffer's worth of old tags, where stock's size is enough.
        prune_tags(std::min(least_read, d_last_min_items_read) + d_bufsize -
                   least_items());
        d_last_min_items_read = least_read;
    }

    // unlock() sets the counters back without telling the buffer.
    if (d_abs_write_offset < d_last_written)
        d_pacer = pacer(d_pacer.least(), d_bufsize - 1);
    d_last_written = d_abs_write_offset;

    // A reader that has finished is not stalled: the writer should end as soon as
    // stock's.
    if (d_done)
        return static_cast<int>(d_pacer.least() - std::min(fill, d_pacer.least()));

    // Counted from one ring earlier, so that preloaded items have positions too.
    const uint64_t written = d_abs_write_offset + d_bufsize;
    const seconds now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<int>(
        d_pacer.limit(now, written, written - fill, d_smallest_write) - written);
}

buffer_type ring::get_buffer_type() { return buffer_double_mapped::type; }

unsigned ring::index_add(unsigned a, unsigned b) { return (uint64_t{a} + b) % d_period; }

unsigned ring::index_sub(unsigned a, unsigned b)
{
    return a >= b ? a - b : a + d_period - b;
}

std::byte* ring::address(unsigned index) const
{
    return d_pages.get() + index * d_sizeof_item % d_bytes;
}

} // namespace gr::cudsp::stream
