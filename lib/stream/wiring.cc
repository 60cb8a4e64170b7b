// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/wiring.h"

#include "engine/arithmetic.h"
#include "stream/host_pages.h"
#include "stream/runner.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_double_mapped.h>
#include <gnuradio/prefs.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace gr::cudsp::stream {
namespace {

/// Blocks start on threads of their own, and change each other's connections.
std::mutex rewiring;

/// Stock gives every connection at least this many items.
constexpr size_t fewest_items = 4;

struct output_factory {
    static buffer_sptr make_buffer(int nitems,
                                   size_t item_size,
                                   uint64_t /*downstream_lcm*/,
                                   uint32_t /*downstream_multiple*/,
                                   const block_sptr& writer,
                                   const block_sptr& /*owner*/)
    {
        return runner::of(*writer)->wires().make_output(nitems, item_size);
    }
};

size_t bytes_of(gr::buffer& samples)
{
    return samples.bufsize() * samples.get_sizeof_item();
}

/// Room to fill one grain while the last one is worked on.
size_t double_buffered(size_t grain) { return 2 * (grain + 1); }

int output_index(gr::buffer& samples)
{
    const auto detail = samples.link()->detail();
    for (int i = 0; i < detail->noutputs(); ++i)
        if (detail->output(i).get() == &samples)
            return i;
    return -1;
}

/// Whether set_max_output_buffer() shrank a stock buffer. Allocation overwrites the
/// setting with the size made, so only the size can tell.
bool capped_by_user(gr::buffer& stock, int index)
{
    const size_t usual =
        2 * prefs::singleton()->get_long("DEFAULT", "buffer_size", 32768);
    return stock.link()->max_output_buffer(index) > 0 &&
           stock.bufsize() < usual / stock.get_sizeof_item();
}

std::vector<buffer_reader*> readers_of(gr::buffer& samples)
{
    std::vector<buffer_reader*> readers(samples.nreaders());
    for (size_t i = 0; i < readers.size(); ++i)
        readers[i] = samples.reader(i);
    return readers;
}

/// Gives each block that reads `from` a reader of the ring's own making instead, with
/// the same preload and tag delay. The two buffers may be the same.
void move_readers(gr::buffer& from, ring& to)
{
    for (auto* old : readers_of(from)) {
        const auto link = old->link();
        const auto detail = link->detail();
        for (int i = 0; i < detail->ninputs(); ++i)
            if (detail->input(i).get() == old) {
                detail->set_input(
                    i, to.add_reader(link, old->items_available(), old->sample_delay()));
                break;
            }
    }
}

/// A writer may have added tags in its start().
void copy_tags(gr::buffer& from, ring& to)
{
    const gr::thread::scoped_lock lock(*from.mutex());
    for (auto tag = from.get_tags_begin(); tag != from.get_tags_end(); ++tag)
        to.add_item_tag(tag->second);
}

} // namespace

wiring::wiring(gr::block& owner, std::shared_ptr<device> card)
    : d_owner(owner), d_card(std::move(card))
{}

io_signature::sptr wiring::with_own_buffers(const io_signature::sptr& outputs)
{
    if (outputs->max_streams() == 0)
        return outputs;
    // Buffer types compare by the name of their first parameter.
    static const buftype<buffer_double_mapped, output_factory> type;
    const auto sizes = outputs->sizeof_stream_items();
    return io_signature::makev(outputs->min_streams(), outputs->max_streams(), sizes,
                               gr_vector_buffer_type(sizes.size(), type));
}

size_t wiring::items_wanted(size_t item_size, size_t grain, size_t ports) const
{
    const size_t bytes = d_card ? tuning::ring_bytes_of(ports)
                                : tuning::cpu_ring_bytes / std::max<size_t>(ports, 1);
    return std::max({bytes / item_size, double_buffered(grain), fewest_items});
}

size_t wiring::input_items(size_t item_size) const
{
    return items_wanted(item_size, d_grain.in, d_ports.in);
}

void wiring::prepare(counts ports, counts grain, size_t lead_in)
{
    d_ports = ports;
    d_grain = {std::max(grain.in, lead_in), grain.out};
    d_lead_in = lead_in;
    d_next_output = 0;
    d_detail_before = d_owner.detail();
    d_made_output.reset();

    // Whether an input needs uploads shows only in start(), too late for an exception.
    // They share one queue, so that no batch's samples overtake those of the one before.
    d_spare_mirrors.clear();
    const std::shared_ptr<queue> uploads =
        d_card && ports.in > 0 ? d_card->make_queue() : nullptr;
    for (int i = 0; d_card && i < static_cast<int>(ports.in); ++i) {
        const size_t size = d_owner.input_signature()->sizeof_stream_item(i);
        d_spare_mirrors.push_back(
            std::make_shared<mirror>(d_card, input_items(size) * size, uploads));
    }
}

buffer_sptr wiring::make_output(size_t stock_items, size_t item_size)
{
    // Left unset, the scheduler would cap each call at `stock_items`.
    if (!d_owner.is_set_max_noutput_items())
        d_owner.set_max_noutput_items(INT_MAX / 2);

    size_t items = items_wanted(item_size, d_grain.out, d_ports.out);
    if (const long cap = d_owner.max_output_buffer(d_next_output++); cap > 0)
        items = std::min<size_t>(items, cap);
    stock_items = round_up(stock_items * item_size, page_size()) / item_size;
    items = std::max(items, stock_items);

    const auto writer = cast_to_block_sptr(d_owner.to_basic_block());
    auto output = std::make_shared<ring>(items, stock_items, item_size, writer);
    if (d_card) {
        const device_scope scope(d_card.get());
        output->add_mirror(std::make_shared<mirror>(d_card, bytes_of(*output)));
    }
    d_made_output = output;
    return output;
}

/// start() gives every block a new detail. unlock() gives one only to a new block, and
/// then resets every buffer.
start_kind wiring::how_started()
{
    const bool resumed = std::exchange(d_detail_before, nullptr) == d_owner.detail();
    const auto made = std::exchange(d_made_output, nullptr);
    return resumed || (made && !made->pristine()) ? start_kind::resumed
                                                  : start_kind::fresh;
}

/// Replaces the buffer of a writer on the CPU, if it is too small for those of our
/// blocks that read it, or cannot be pinned.
void wiring::take_over_input(int index)
{
    const auto old = d_owner.detail()->input(index)->buffer();
    const auto writer = old->link();
    const int output = output_index(*old);
    auto* own = dynamic_cast<ring*>(old.get());
    const bool stock = dynamic_cast<buffer_double_mapped*>(old.get()) != nullptr;
    if (output < 0 || !(own || stock) || (own && own->on_a_device()))
        return;

    const size_t size = old->get_sizeof_item();
    size_t items = old->bufsize();
    const bool capped = capped_by_user(*old, output);
    for (const auto* reader : readers_of(*old))
        if (auto* other = runner::of(*reader->link())) {
            const wiring& wires = other->wires();
            items =
                std::max(items, capped ? 2 * wires.d_lead_in : wires.input_items(size));
        }
    if (items == old->bufsize() && (own || !d_card))
        return;

    const auto taken = std::make_shared<ring>(
        items, own ? own->least_items() : old->bufsize(), size, writer);
    taken->set_transfer_type(transfer_type::HOST_TO_HOST);
    move_readers(*old, *taken);
    writer->detail()->set_output(output, taken);
    copy_tags(*old, *taken);
}

std::shared_ptr<mirror> wiring::upload_mirror(int index, size_t bytes)
{
    if (d_spare_mirrors[index]->bytes() >= bytes)
        return d_spare_mirrors[index];
    return std::make_shared<mirror>(d_card, bytes, d_spare_mirrors[index]->uploads());
}

size_t wiring::readers_on_card(ring& samples) const
{
    const auto readers = readers_of(samples);
    return std::ranges::count_if(readers, [&](auto* reader) {
        auto* other = runner::of(*reader->link());
        return other && other->wires().d_card == d_card;
    });
}

port wiring::connect_input(int index, connections& all)
{
    const auto samples = d_owner.detail()->input(index)->buffer();
    const size_t size = samples->get_sizeof_item();
    auto* own = dynamic_cast<ring*>(samples.get());
    if (!own) {
        all.foreign_buffer = true;
        return {size, upload_mirror(index, bytes_of(*samples))};
    }
    auto copy = own->mirror_on(*d_card);
    if (!copy)
        own->add_mirror(copy = upload_mirror(index, bytes_of(*own)));
    copy->rewind();
    return {size, copy, false,
            copy->uploads() && own->pin(*d_card) && readers_on_card(*own) == 1};
}

port wiring::connect_output(int index, connections& all)
{
    const auto samples = d_owner.detail()->output(index);
    const size_t size = samples->get_sizeof_item();
    auto* own = dynamic_cast<ring*>(samples.get());
    if (!own) {
        all.foreign_buffer = true;
        return {size, std::make_shared<mirror>(d_card, bytes_of(*samples)), true};
    }
    const size_t on_card = readers_on_card(*own);
    const bool downloads = on_card < own->nreaders();
    return {size, own->mirror_on(*d_card), downloads,
            downloads && own->pin(*d_card) && on_card == 0};
}

wiring::connections wiring::connect()
{
    const std::scoped_lock lock(rewiring);
    const auto detail = d_owner.detail();
    connections all;
    all.kind = how_started();

    const auto adopt = [&](const buffer_sptr& samples, size_t least_items) {
        if (const auto own = std::dynamic_pointer_cast<ring>(samples)) {
            move_readers(*own, *own);
            own->reader_needs(least_items);
            all.rings.push_back(own);
        }
    };
    for (int i = 0; i < detail->ninputs(); ++i) {
        take_over_input(i);
        adopt(detail->input(i)->buffer(), 2 * d_lead_in);
        if (d_card)
            all.inputs.push_back(connect_input(i, all));
    }
    for (int i = 0; i < detail->noutputs(); ++i) {
        adopt(detail->output(i), 0);
        if (d_card)
            all.outputs.push_back(connect_output(i, all));
    }
    d_spare_mirrors.clear();
    return all;
}

} // namespace gr::cudsp::stream
