// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/shape.h>

#include "shape/spec.h"
#include "stream/ports.h"
#include "stream/report.h"
#include "stream/setting.h"

namespace gr::cudsp {
namespace {

using shape::motion;
using shape::spec;
using stream::some_ports;
using stream::tuning::max_ports;

/// The connection before a delay holds up to four times as much.
constexpr size_t max_delay_bytes = size_t{1} << 29;

size_t
checked_size(const char* block, int64_t itemsize, const char* argument = "itemsize")
{
    return stream::checked_length(arguments(block), argument, itemsize, 1);
}

class keep_impl final : public keep_one_in_n
{
public:
    keep_impl(size_t size, int n, const placement& where)
        : keep_one_in_n(title,
                        some_ports(1, 1, size),
                        some_ports(1, 1, size),
                        flow::accumulating(checked(n)),
                        where),
          d_size(size)
    {
        set_n(n);
    }

    void set_n(int n) override
    {
        stream::change also;
        also.decimation = checked(n);
        runner().set_spec(spec{motion::keep, d_size, checked(n)}, also);
    }

    static constexpr const char* title = "keep_one_in_n";

private:
    static size_t checked(int n) { return arguments(title).in_range("n", n, 1); }

    size_t d_size;
};

class delay_impl final : public delay
{
public:
    delay_impl(size_t size, int items, const placement& where)
        : delay("delay",
                some_ports(1, max_ports, size),
                some_ports(1, max_ports, size),
                {},
                where),
          d_items(items, [this, size](int64_t count) {
              const auto most = static_cast<int64_t>(max_delay_bytes / size);
              runner().set_spec(
                  spec{motion::copy, size,
                       arguments(name()).in_range("delay", count, 0, most)});
          })
    {
        runner().pair_ports();
        message_port_register_in(pmt::mp("dly"));
        set_msg_handler(pmt::mp("dly"), [this](const pmt::pmt_t& message) {
            stream::or_warn(alias() + " keeps its delay", [&] {
                d_items.set(
                    pmt::to_long(pmt::is_pair(message) ? pmt::cdr(message) : message));
            });
        });
    }

    void set_dly(int d) override { d_items.set(d); }
    int dly() const override { return static_cast<int>(d_items.get()); }

private:
    stream::setting<int64_t> d_items;
};

class head_impl final : public head
{
public:
    head_impl(size_t size, uint64_t nitems, const placement& where)
        : head("head", some_ports(1, 1, size), some_ports(0, 1, size), {}, where)
    {
        runner().set_spec(spec{motion::copy, size});
        set_length(nitems);
    }

    void reset() override { runner().plans().reset_count(); }
    void set_length(uint64_t nitems) override { runner().plans().set_length(nitems); }
};

} // namespace

template <regrouping How>
auto regroup<How>::make(int64_t itemsize, int64_t count, const placement& where) -> sptr
{
    constexpr const char* names[] = {"stream_to_vector", "vector_to_stream",
                                     "stream_to_streams", "vector_to_streams"};
    const char* name = names[static_cast<int>(How)];
    const bool deals =
        How == regrouping::stream_to_streams || How == regrouping::vector_to_streams;
    const bool takes_vectors =
        How == regrouping::vector_to_stream || How == regrouping::vector_to_streams;
    const arguments check(name);
    const size_t size = checked_size(name, itemsize);
    if (deals)
        check.in_range("nstreams", count, 1, max_ports);
    const size_t items = stream::checked_length(
        check, deals ? "nstreams" : "nitems_per_block", count, size);

    const size_t out_size = How == regrouping::stream_to_vector ? items * size : size;
    const flow rate{How == regrouping::vector_to_stream ? items : 1,
                    takes_vectors ? 1 : items};
    return stream::make_fixed<regroup>(
        deals ? spec{motion::deal, size, items} : spec{motion::copy, out_size}, name,
        some_ports(1, 1, takes_vectors ? items * size : size),
        some_ports(1, deals ? static_cast<int>(items) : 1, out_size), rate, where);
}

template class regroup<regrouping::stream_to_vector>;
template class regroup<regrouping::vector_to_stream>;
template class regroup<regrouping::stream_to_streams>;
template class regroup<regrouping::vector_to_streams>;

keep_one_in_n::sptr keep_one_in_n::make(int64_t itemsize, int n, const placement& where)
{
    return gnuradio::make_block_sptr<keep_impl>(checked_size(keep_impl::title, itemsize),
                                                n, where);
}

delay::sptr delay::make(int64_t itemsize, int delay, const placement& where)
{
    return gnuradio::make_block_sptr<delay_impl>(checked_size("delay", itemsize), delay,
                                                 where);
}

head::sptr head::make(int64_t sizeof_stream_item, uint64_t nitems, const placement& where)
{
    return gnuradio::make_block_sptr<head_impl>(
        checked_size("head", sizeof_stream_item, "sizeof_stream_item"), nitems, where);
}

} // namespace gr::cudsp
