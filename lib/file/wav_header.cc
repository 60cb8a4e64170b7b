// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/wav_header.h"

#include "file/readers.h"

#include <algorithm>
#include <cstring>
#include <format>
#include <unistd.h>

namespace gr::cudsp::file {
namespace {

/// Programs that write to a pipe promise nothing, or about 2 or 4 GiB.
bool is_placeholder(uint32_t bytes)
{
    return bytes == 0 || (bytes >= 0x7fff0000 && bytes <= 0x80000100) ||
           bytes >= 0xffff0000;
}

/// Whether `tail`, the start of `left` bytes, is more samples, and not another chunk.
bool goes_on(std::string_view tail, uint64_t left)
{
    struct {
        char name[4];
        uint32_t bytes;
    } chunk{};
    if (tail.size() < sizeof chunk)
        return tail.size() > 1; // A chunk of odd length is padded.
    std::memcpy(&chunk, tail.data(), sizeof chunk);
    return chunk.bytes > left - sizeof chunk ||
           !std::ranges::all_of(chunk.name,
                                [](unsigned char c) { return std::isprint(c); });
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

} // namespace

SndfileHandle open_sound(const input& file)
{
    file.wait();
    SndfileHandle sound(file.descriptor(), false);
    if (!sound.rawHandle())
        file.refuse(std::string("is not a readable WAV file: ") + sf_strerror(nullptr));
    return sound;
}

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

std::optional<uint64_t> bytes_promised(SndfileHandle& sound)
{
    SF_CHUNK_INFO chunk{"data", 4, 0, nullptr};
    const auto* found = sf_get_chunk_iterator(sound.rawHandle(), &chunk);
    if (!plain_type(sound) || !found ||
        sf_get_chunk_size(found, &chunk) != SF_ERR_NO_ERROR ||
        is_placeholder(chunk.datalen))
        return std::nullopt;
    return chunk.datalen;
}

bool outgrew_header(uint64_t used, std::string_view tail, uint64_t left)
{
    if (tail.size() <= most_wav_padding)
        return false;
    tail.remove_prefix(used % 2);
    left -= used % 2;
    // Music players append tags that are no chunks.
    return !tail.starts_with("ID3") && !tail.starts_with("APE") && goes_on(tail, left);
}

wav_samples find_samples(const input& file, SndfileHandle& sound)
{
    sound.seek(0, SEEK_SET);
    const auto start = static_cast<uint64_t>(lseek(file.descriptor(), 0, SEEK_CUR));
    const auto frames = static_cast<uint64_t>(sound.frames());
    const int container = sound.format() & SF_FORMAT_TYPEMASK;
    const auto plain = plain_type(sound);
    const size_t frame_bytes = plain.value_or(datatype{}).bytes() * sound.channels();
    const auto promised = bytes_promised(sound);
    const auto long_bytes = long_length(file, container, start);
    const uint64_t counted = plain && long_bytes ? *long_bytes : promised.value_or(0);
    if (frames < counted / frame_bytes)
        return {start, frames, ends_early(file.name(), frames, counted / frame_bytes)};

    const uint64_t bytes = std::max(file.size().value_or(0), start) - start;
    const uint64_t used = frames * frame_bytes;
    const uint64_t left = bytes - std::min(bytes, used);
    std::string tail(std::min<uint64_t>(left, most_wav_padding + 1), 0);
    file.read_at(start + used, tail.data(), tail.size());
    const uint64_t all = plain ? bytes / frame_bytes : 0;
    const auto unfinished = file.name() + " was never finished: its header ";

    // A header may have no length, or one that has wrapped at 4 GiB.
    const bool is_unsure =
        frames == 0 ? !promised
                    : plain && !long_bytes && (!promised || left >= UINT32_MAX);
    if (is_unsure && goes_on(tail, left))
        return {start, all, frames == 0 ? unfinished + "gives no length" : ""};
    if (plain && container != SF_FORMAT_W64 && outgrew_header(used, tail, left))
        return {start, all,
                std::format("{}counts {} of {} samples", unfinished, frames, all)};
    if (container != SF_FORMAT_W64 && is_ragged(counted, frame_bytes))
        return {start, frames, ends_within_sample(file.name(), frame_bytes)};
    return {start, frames, ""};
}

} // namespace gr::cudsp::file
