// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/wav.h"

#include "file/recording.h"

#include <algorithm>
#include <format>
#include <unistd.h>

namespace gr::cudsp::file {
namespace {

/// Empty for samples that only libsndfile can decode.
std::optional<datatype> plain_type(const SndfileHandle& sound)
{
    const int container = sound.format() & SF_FORMAT_TYPEMASK;
    if (container != SF_FORMAT_WAV && container != SF_FORMAT_WAVEX &&
        container != SF_FORMAT_RF64 && container != SF_FORMAT_W64)
        return std::nullopt;
    const bool big = (sound.format() & SF_FORMAT_ENDMASK) == SF_ENDIAN_BIG;
    switch (sound.format() & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_U8:
        return datatype{false, 'u', 8};
    case SF_FORMAT_PCM_16:
        return datatype{false, 'i', 16, big};
    case SF_FORMAT_PCM_24:
        return datatype{false, 'i', 24, big};
    case SF_FORMAT_PCM_32:
        return datatype{false, 'i', 32, big};
    case SF_FORMAT_FLOAT:
        return datatype{false, 'f', 32, big};
    case SF_FORMAT_DOUBLE:
        return datatype{false, 'f', 64, big};
    default:
        return std::nullopt;
    }
}

/// Programs that write to a pipe promise nothing, or about 2 or 4 GiB.
bool is_placeholder(uint32_t bytes)
{
    return bytes == 0 || (bytes >= 0x7fff0000 && bytes <= 0x80000100) ||
           bytes >= 0xffff0000;
}

/// Whether more samples lie at `start`, and not the end or another chunk.
bool goes_on(const input& file, uint64_t start)
{
    struct {
        char name[4];
        uint32_t bytes;
    } chunk{};
    const uint64_t left = std::max(file.size().value_or(0), start) - start;
    if (left < sizeof chunk)
        return left > 1; // A chunk of odd length is padded.
    file.read_at(start, &chunk, sizeof chunk);
    return chunk.bytes > left - sizeof chunk ||
           !std::all_of(chunk.name, chunk.name + 4,
                        [](unsigned char c) { return std::isprint(c); });
}

/// Whether a recorder went on after it last wrote the length. Less may be padding, and
/// music players append tags that are no chunks.
bool outgrew_header(const input& file, uint64_t end)
{
    constexpr uint64_t most_padding = 4096;
    end += (end - file.start()) % 2;
    if (file.size().value_or(0) <= end + most_padding)
        return false;
    std::string mark(3, 0);
    file.read_at(end, mark.data(), mark.size());
    return mark != "ID3" && mark != "APE" && goes_on(file, end);
}

/// The bytes of samples that the long forms of WAV promise, which libsndfile does not
/// tell.
std::optional<uint64_t> long_length(const input& file, int container, uint64_t start)
{
    uint64_t bytes = 0;
    if (container != SF_FORMAT_RF64 && container != SF_FORMAT_W64)
        return std::nullopt;
    // RF64 has it in its first chunk. Wave64 counts the 24 bytes before the samples too.
    file.read_at(container == SF_FORMAT_RF64 ? file.start() + 28 : start - sizeof bytes,
                 &bytes, sizeof bytes);
    bytes -= container == SF_FORMAT_W64 ? 24 : 0;
    return bytes < uint64_t{1} << 62 ? bytes : 0;
}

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

} // namespace

std::optional<uint64_t> frames_promised(SndfileHandle& sound)
{
    const auto stored = plain_type(sound);
    SF_CHUNK_INFO chunk{"data", 4, 0, nullptr};
    const auto* found = sf_get_chunk_iterator(sound.rawHandle(), &chunk);
    if (!stored || !found || sf_get_chunk_size(found, &chunk) != SF_ERR_NO_ERROR ||
        is_placeholder(chunk.datalen))
        return std::nullopt;
    return chunk.datalen / (stored->bytes() * sound.channels());
}

recording open_wav(const std::string& path)
{
    const auto source = std::make_shared<input>(path);
    source->wait();
    SndfileHandle sound(source->descriptor(), false);
    if (sound.error() != SF_ERR_NO_ERROR)
        source->refuse(std::string("is not a readable WAV file: ") + sound.strError());

    recording opened;
    opened.info.container = "wav";
    opened.info.files = {path};
    opened.info.channels = sound.channels();
    opened.info.sample_rate = sound.samplerate();
    const auto plain = plain_type(sound);
    const auto promised = frames_promised(sound);
    opened.stored = plain.value_or(datatype{});
    const int container = sound.format() & SF_FORMAT_TYPEMASK;
    if (!source->size()) {
        // There libsndfile reads past their headers, and does not tell their lengths.
        if (container == SF_FORMAT_RF64 || container == SF_FORMAT_W64)
            source->refuse("is RF64 or Wave64, which must be a file, not a pipe");
        if (!plain)
            source->refuse("is compressed, which a pipe cannot be");
        opened.frames = make_pipe_reader(source, opened.frame_bytes(), promised);
        return opened;
    }

    sound.seek(0, SEEK_SET);
    const auto start = static_cast<uint64_t>(lseek(source->descriptor(), 0, SEEK_CUR));
    auto frames = static_cast<uint64_t>(sound.frames());
    const auto long_bytes = long_length(*source, container, start);
    const uint64_t least =
        plain && long_bytes ? *long_bytes / opened.frame_bytes() : promised.value_or(0);
    const uint64_t bytes = std::max(source->size().value_or(0), start) - start;
    const uint64_t used = frames * opened.frame_bytes();
    // A header may have no length, or one that has wrapped at 4 GiB.
    const bool is_unsure =
        frames == 0 ? !promised
                    : plain && !long_bytes && (!promised || bytes - used >= UINT32_MAX);
    if (frames < least) {
        opened.flaw = ends_early(source->name(), frames, least);
    } else if (is_unsure && goes_on(*source, start + used)) {
        if (frames == 0)
            opened.flaw =
                source->name() + " was never finished: its header gives no length";
        frames = plain ? bytes / opened.frame_bytes() : 0;
    } else if (plain && container != SF_FORMAT_W64 &&
               outgrew_header(*source, start + used)) {
        opened.flaw =
            std::format("{} was never finished: its header counts {} of {} samples",
                        source->name(), frames, bytes / opened.frame_bytes());
        frames = bytes / opened.frame_bytes();
    }
    opened.info.length = frames;
    if (plain)
        opened.frames =
            make_file_reader(source, opened.frame_bytes(), {{0, start}}, frames);
    else
        opened.frames = std::make_unique<decoder>(source, sound);
    return opened;
}

} // namespace gr::cudsp::file
