// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "file/datatype.h"
#include "file/readers.h"

#include <gnuradio/cudsp/file_source.h>

namespace gr::cudsp::file {

struct recording {
    recording_info info;
    datatype stored; ///< As the reader gives it.
    std::unique_ptr<reader> frames;
    std::string flaw;

    size_t frame_bytes() const { return stored.bytes() * info.channels; }

    /// Sets the reader, the length and the flaw, for frames in a file or a pipe. The
    /// extents' offsets count from the input's start.
    void read_from(const std::shared_ptr<input>& source,
                   std::vector<extent> extents = {{0, 0}},
                   uint64_t trailing_bytes = 0);
};

/// What a file's name says that it holds: "sigmf", "wav", a SigMF datatype, or "".
std::string format_in_name(const std::string& path);

/// Takes file_source's arguments.
recording open_recording(const std::string& path, const std::string& format);

// A function for each container. They leave `info.datatype` and `info.is_complex` unset.
recording open_sigmf(const std::string& stem);
recording open_wav(const std::string& path);

/// Whole seconds since 1970 and their fraction, from SigMF's notation; empty if it is
/// not.
std::optional<std::pair<uint64_t, double>> time_of(const std::string& datetime);

} // namespace gr::cudsp::file
