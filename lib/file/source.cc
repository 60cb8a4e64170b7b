// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/recording.h"
#include "stream/backend.h"
#include "stream/ports.h"
#include "stream/report.h"
#include "stream/setting.h"

#include <gnuradio/cudsp/shape.h>
#include <gnuradio/sync_block.h>

#include <climits>

namespace gr::cudsp {
namespace {

constexpr const char* title = "file_source";

/// Gives frames as they are stored, with their tags. The block that reads them provides
/// the large pinned buffer.
class frame_source : public sync_block
{
public:
    frame_source(file::recording opened, bool repeat)
        : sync_block(title,
                     stream::some_ports(0, 0, 0),
                     stream::some_ports(1, 1, opened.frame_bytes())),
          d_recording(std::move(opened)), d_repeat(repeat)
    {
        if (repeat && !d_recording.info.length)
            arguments(title).refuse("repeat", "needs a file, not a pipe");
        set_max_noutput_items(INT_MAX / 2);
        note_flaw(std::exchange(d_recording.flaw, ""));
    }

    const recording_info& info() const { return d_recording.info; }
    uint64_t position() const { return d_position; }

    std::string flaw() const
    {
        const std::scoped_lock lock(d_flaw_mutex);
        return d_recording.flaw;
    }

    int work(int noutput_items,
             gr_vector_const_void_star& /*inputs*/,
             gr_vector_void_star& outputs) override
    try {
        size_t count = d_recording.frames->read(d_next, outputs[0], noutput_items);
        if (count == 0)
            note_flaw(d_recording.frames->flaw());
        if (count == 0 && d_repeat) {
            d_next = d_next_capture = 0;
            count = d_recording.frames->read(0, outputs[0], noutput_items);
        }
        if (count == 0)
            return WORK_DONE;
        add_tags(count);
        d_next += count;
        d_position += count;
        return static_cast<int>(count);
    } catch (const std::exception& fault) {
        stream::report_fault(alias(), fault);
        return WORK_DONE;
    }

private:
    void note_flaw(const std::string& flaw)
    {
        const std::scoped_lock lock(d_flaw_mutex);
        if (!flaw.empty() && d_recording.flaw.empty())
            stream::warn(d_recording.flaw = flaw);
    }

    void add_tags(size_t count)
    {
        const auto tag = [&](uint64_t frame, const char* key, const pmt::pmt_t& value) {
            add_item_tag(0, nitems_written(0) + (frame - d_next), pmt::mp(key), value,
                         alias_pmt());
        };
        if (const auto rate = info().sample_rate; rate && d_next == 0)
            tag(0, "rx_rate", pmt::from_double(*rate));
        const auto& captures = info().captures;
        for (; d_next_capture < captures.size() &&
               captures[d_next_capture].start < d_next + count;
             ++d_next_capture) {
            const capture& next = captures[d_next_capture];
            if (next.frequency)
                tag(next.start, "rx_freq", pmt::from_double(*next.frequency));
            if (const auto time = file::time_of(next.datetime))
                tag(next.start, "rx_time",
                    pmt::make_tuple(pmt::from_uint64(time->first),
                                    pmt::from_double(time->second)));
        }
    }

    file::recording d_recording;
    bool d_repeat;
    uint64_t d_next = 0;
    size_t d_next_capture = 0;
    std::atomic<uint64_t> d_position = 0;
    mutable std::mutex d_flaw_mutex;
};

/// The recording as the outputs give it.
recording_info with_output(recording_info info, const std::string& output)
{
    const arguments check(title);
    if (output == "complex" && !info.is_complex) {
        if (info.channels % 2 != 0)
            check.refuse("output", "is complex, but " + info.files[0] +
                                       " holds real samples that do not pair up");
        info.channels /= 2;
        info.is_complex = true;
    } else if (output == "float" && info.is_complex) {
        check.refuse("output",
                     "is float, but " + info.files[0] + " holds complex samples");
    } else if (!output.empty() && output != "complex" && output != "float") {
        check.refuse("output", "must be complex, float or empty, not \"" + output + "\"");
    }
    return info;
}

size_t sample_bytes(const recording_info& info)
{
    return (info.is_complex ? 2 : 1) * sizeof(float);
}

class source_impl final : public file_source
{
public:
    source_impl(std::shared_ptr<frame_source> frames,
                const file::datatype& stored,
                const recording_info& info,
                const placement& where)
        : file_source(title,
                      stream::some_ports(0, 0, 0),
                      stream::some_ports(static_cast<int>(info.channels),
                                         static_cast<int>(info.channels),
                                         sample_bytes(info))),
          d_frames(std::move(frames)), d_info(info),
          d_on_gpu(stream::choose_device(where, arguments(title)) != nullptr)
    {
        basic_block_sptr last = d_frames;
        const auto append = [&](const std::shared_ptr<cudsp::block>& next) {
            d_first = d_first ? d_first : next;
            connect(std::exchange(last, next), 0, next, 0);
        };
        const size_t floats = info.channels * sample_bytes(info) / sizeof(float);
        if (!stored.is_native())
            append(stream::make_fixed<cudsp::block>(
                elementwise::spec{stored.conversion(), floats},
                stored.name() + "_to_float",
                stream::some_ports(1, 1, floats * stored.bits / 8),
                stream::ports<float>(1, floats), {}, where));
        if (info.channels > 1)
            append(vector_to_streams::make(static_cast<int64_t>(sample_bytes(info)),
                                           static_cast<int64_t>(info.channels), where));
        for (int channel = 0; channel < static_cast<int>(info.channels); ++channel)
            connect(last, channel, self(), channel);
    }

    recording_info info() const override { return d_info; }
    uint64_t position() const override { return d_frames->position(); }
    std::string flaw() const override { return d_frames->flaw(); }
    std::string backend() const override { return d_on_gpu ? "gpu" : "cpu"; }

    block_statistics statistics() const override
    {
        return d_first ? d_first->statistics()
                       : block_statistics{backend(), "no conversion"};
    }

private:
    std::shared_ptr<frame_source> d_frames;
    std::shared_ptr<cudsp::block> d_first;
    recording_info d_info;
    bool d_on_gpu;
};

} // namespace

file_source::sptr file_source::make(const std::string& path,
                                    const std::string& format,
                                    bool repeat,
                                    const std::string& output,
                                    const placement& where)
{
    auto opened = file::open_recording(path, format);
    const auto stored = opened.stored;
    const auto info = with_output(opened.info, output);
    return gnuradio::make_block_sptr<source_impl>(
        gnuradio::make_block_sptr<frame_source>(std::move(opened), repeat), stored, info,
        where);
}

} // namespace gr::cudsp
