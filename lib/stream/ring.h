// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "stream/mirror.h"
#include "stream/pacer.h"

#include <gnuradio/buffer.h>
#include <gnuradio/buffer_reader.h>
#include <gnuradio/buffer_type.h>

namespace gr::cudsp::stream {

/// The buffer on a connection beside one of our blocks. To the scheduler it is a stock
/// buffer in host memory. It also has a mirror on each device that uses it, and a pacer.
class ring : public gr::buffer, public std::enable_shared_from_this<ring>
{
public:
    /// Holds `items`, and lets at least `least_items` of them fill at any pace.
    ring(size_t items, size_t least_items, size_t item_size, const block_sptr& writer);

    /// A reader that starts `preload` zeros before the stream.
    buffer_reader_sptr
    add_reader(const block_sptr& link, unsigned preload, unsigned sample_delay);

    /// Neither written to nor reset by unlock() since it was made.
    bool pristine() const { return d_write_index == d_period; }

    /// The mirror on a device, or null.
    std::shared_ptr<mirror> mirror_on(const device& card) const;
    bool on_a_device() const { return !d_mirrors.empty(); }
    void add_mirror(std::shared_ptr<mirror> copy)
    {
        d_mirrors.push_back(std::move(copy));
    }

    /// Pins the host memory, once. If that fails, transfers are slower but still right.
    /// True if kernels can work in that memory.
    bool pin(device& card);

    size_t least_items() const { return d_pacer.least() + 1; }
    void note_round_trip(seconds time);

    /// Lets the ring fill far enough for a reader that waits for `items`.
    void reader_needs(size_t items);

    int space_available() override;
    void* write_pointer() override { return address(d_write_index); }
    const void* _read_pointer(unsigned index) override { return address(index); }
    void post_work(int /*nitems*/) override {}

    /// The stock versions wait on a counter that an interrupted reader leaves raised.
    void on_lock(gr::thread::scoped_lock& /*lock*/) override {}
    void on_unlock() override {}

    /// Overrides a pure virtual function in GNU Radio after 3.10.12, and nothing before.
    buffer_type get_buffer_type(); // NOLINT(modernize-use-override)

private:
    unsigned index_add(unsigned a, unsigned b) override;
    unsigned index_sub(unsigned a, unsigned b) override;
    std::byte* address(unsigned index) const;

    size_t d_bytes;
    /// Indices wrap after so many items: the first count that ends on the ring's seam.
    /// Item sizes thus need not divide the ring.
    uint64_t d_period;
    std::shared_ptr<std::byte> d_pages;
    std::shared_ptr<void> d_pin;
    std::vector<std::shared_ptr<mirror>> d_mirrors;

    size_t d_smallest_write;
    pacer d_pacer;
    uint64_t d_last_written = 0;
};

} // namespace gr::cudsp::stream
