// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/recording.h"
#include "file/wav_header.h"

#include <algorithm>
#include <format>

namespace gr::cudsp::file {
namespace {

class decoder : public reader
{
public:
    decoder(std::shared_ptr<input> file, const SndfileHandle& sound)
        : d_file(std::move(file)), d_sound(sound)
    {}

    size_t read(uint64_t first, void* to, size_t most) override
    {
        if (first != d_next && d_sound.seek(static_cast<sf_count_t>(first), SEEK_SET) < 0)
            d_file->refuse("cannot be repeated in its encoding");
        const size_t count =
            d_sound.readf(static_cast<float*>(to), static_cast<sf_count_t>(most));
        d_next = first + count;
        return count;
    }

    std::string flaw() const override
    {
        const auto frames = static_cast<uint64_t>(d_sound.frames());
        return d_next < frames ? ends_early(d_file->name(), d_next, frames) : "";
    }

private:
    std::shared_ptr<input> d_file;
    SndfileHandle d_sound;
    uint64_t d_next = 0;
};

/// Reads as many frames from a pipe as its header has promised.
class counted_pipe : public reader
{
public:
    counted_pipe(const std::shared_ptr<input>& pipe, size_t frame_bytes, uint64_t bytes)
        : d_pipe(pipe), d_reader(make_pipe_reader(pipe, frame_bytes)),
          d_frame_bytes(frame_bytes), d_bytes(bytes)
    {}

    size_t read(uint64_t first, void* to, size_t most) override
    {
        if (first == d_promised) {
            read_tail();
            return 0;
        }
        const size_t count =
            d_reader->read(first, to, std::min(most, d_promised - first));
        d_frames = first + count;
        return count;
    }

    std::string flaw() const override
    {
        constexpr uint64_t longest_chunk = 16 << 20;
        if (d_frames < d_promised)
            return ends_early(d_pipe->name(), d_frames, d_promised);
        if (outgrew_header(d_frames * d_frame_bytes, d_tail, longest_chunk))
            return std::format("{} goes on after the {} samples that its header counts: "
                               "read it as a file",
                               d_pipe->name(), d_promised);
        if (is_ragged(d_bytes, d_frame_bytes))
            return ends_within_sample(d_pipe->name(), d_frame_bytes);
        return d_reader->flaw();
    }

private:
    /// The writer may keep the pipe open, so this waits only briefly.
    void read_tail()
    {
        char piece[most_wav_padding];
        while (d_tail.size() <= most_wav_padding && d_pipe->ready(200)) {
            const size_t count = d_pipe->read_some(piece, sizeof piece);
            if (count == 0)
                return;
            d_tail.append(piece, count);
        }
    }

    std::shared_ptr<input> d_pipe;
    std::unique_ptr<reader> d_reader;
    size_t d_frame_bytes;
    uint64_t d_bytes;
    uint64_t d_promised = d_bytes / d_frame_bytes;
    uint64_t d_frames = 0;
    std::string d_tail;
};

} // namespace

recording open_wav(const std::string& path)
{
    const auto source = std::make_shared<input>(path);
    auto sound = open_sound(*source);

    recording opened;
    opened.info.container = "wav";
    opened.info.files = {path};
    opened.info.channels = sound.channels();
    opened.info.sample_rate = sound.samplerate();
    const auto plain = plain_type(sound);
    opened.stored = plain.value_or(datatype{});
    const size_t frame_bytes = opened.frame_bytes();
    if (!source->size()) {
        // There libsndfile reads past their headers, and does not tell their lengths.
        const int container = sound.format() & SF_FORMAT_TYPEMASK;
        if (container == SF_FORMAT_RF64 || container == SF_FORMAT_W64)
            source->refuse("is RF64 or Wave64, which must be a file, not a pipe");
        if (!plain)
            source->refuse("is compressed, which a pipe cannot be");
        const auto promised = bytes_promised(sound);
        opened.frames =
            promised ? std::make_unique<counted_pipe>(source, frame_bytes, *promised)
                     : make_pipe_reader(source, frame_bytes);
        return opened;
    }

    const auto [start, frames, flaw] = find_samples(*source, sound);
    opened.info.length = frames;
    opened.flaw = flaw;
    opened.frames = plain ? make_file_reader(source, frame_bytes, {{0, start}}, frames)
                          : std::make_unique<decoder>(source, sound);
    return opened;
}

} // namespace gr::cudsp::file
