// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "file/input.h"

#include <memory>
#include <vector>

namespace gr::cudsp::file {

/// Gives a recording's frames: a sample of each channel, as stored.
class reader
{
public:
    virtual ~reader() = default;

    /// Waits for up to `most` frames, from frame `first` on; 0 at the end. Unless the
    /// recording's length is known, each call goes on from the last.
    virtual size_t read(uint64_t first, void* to, size_t most) = 0;

    /// What is wrong with the end that read() has met.
    virtual std::string flaw() const { return ""; }
};

/// From `frame` on, frames lie one after another from the byte `offset`.
struct extent {
    uint64_t frame;
    uint64_t offset;
};

/// Reads a file on several threads. The extents are in order, from frame 0.
std::unique_ptr<reader> make_file_reader(std::shared_ptr<input> file,
                                         size_t frame_bytes,
                                         std::vector<extent> extents,
                                         uint64_t frames);

/// Reads a pipe to its end.
std::unique_ptr<reader> make_pipe_reader(std::shared_ptr<input> pipe, size_t frame_bytes);

// The wording of flaws.
std::string ends_within_sample(const std::string& name, size_t frame_bytes);
std::string ends_early(const std::string& name, uint64_t frames, uint64_t promised);

/// Judges so many of a file's first bytes.
constexpr size_t wav_mark_bytes = 12;
bool is_wav_header(std::string_view head);
constexpr const char* not_raw = "is a WAV file, not raw samples: give the format wav";

} // namespace gr::cudsp::file
