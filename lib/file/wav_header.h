// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "file/datatype.h"
#include "file/input.h"

#include <sndfile.hh>

/// What a WAV header says, and whether it is true. libsndfile cuts a length down to the
/// size of the file, and believes a short one.
namespace gr::cudsp::file {

/// Reads the header, or throws. The input must outlive the result.
SndfileHandle open_sound(const input& file);

/// Empty for samples that only libsndfile can decode.
std::optional<datatype> plain_type(const SndfileHandle& sound);

/// The bytes of samples that the header of uncompressed WAV promises, if it does.
std::optional<uint64_t> bytes_promised(SndfileHandle& sound);

/// Whether those end within a frame. Some writers count a byte of padding.
inline bool is_ragged(uint64_t bytes, size_t frame_bytes)
{
    return bytes % frame_bytes > 1;
}

/// A writer may leave so many bytes after the samples.
constexpr size_t most_wav_padding = 4096;

/// Whether a recorder went on after it last wrote the length. `tail` follows the `used`
/// bytes that the header counts, and is the start of at most `left`.
bool outgrew_header(uint64_t used, std::string_view tail, uint64_t left);

struct wav_samples {
    uint64_t start; ///< In bytes.
    uint64_t frames;
    std::string flaw;
};

/// Those that a file really holds. It must not be a pipe.
wav_samples find_samples(const input& file, SndfileHandle& sound);

} // namespace gr::cudsp::file
