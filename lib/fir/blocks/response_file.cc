// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/convolver.h>

#include "engine/arguments.h"
#include "fir/spec.h"

#include <sndfile.hh>

namespace gr::cudsp {

namespace {

/// Whether a WAV header promises more than the file holds; libsndfile goes by the file.
/// Programs that write to a pipe promise about 2 GiB or more, and mean nothing by it.
bool cut_short(SndfileHandle& file)
{
    SF_CHUNK_INFO chunk{"data", 4, 0, nullptr};
    const auto* found = sf_get_chunk_iterator(file.rawHandle(), &chunk);
    const int64_t frame_bytes = sf_current_byterate(file.rawHandle()) / file.samplerate();
    return found && sf_get_chunk_size(found, &chunk) == SF_ERR_NO_ERROR &&
           frame_bytes > 0 && (file.format() & SF_FORMAT_SUBMASK) <= SF_FORMAT_DOUBLE &&
           chunk.datalen < 0x7fff0000 && chunk.datalen / frame_bytes > file.frames();
}

} // namespace

std::vector<std::vector<float>> read_response(const std::string& path)
{
    SndfileHandle file(path);
    if (file.error() != SF_ERR_NO_ERROR)
        throw std::runtime_error("cudsp: cannot read " + path + ": " + file.strError());
    const size_t frames = arguments("cudsp").in_range("the number of samples in " + path,
                                                      file.frames(), 1, fir::max_taps);

    std::vector<float> interleaved(frames * file.channels());
    if (cut_short(file) || file.readf(interleaved.data(), file.frames()) != file.frames())
        throw std::runtime_error("cudsp: " + path + " ends before its last sample");
    std::vector<std::vector<float>> channels(file.channels(), std::vector<float>(frames));
    for (size_t i = 0; i < interleaved.size(); ++i)
        channels[i % channels.size()][i / channels.size()] = interleaved[i];
    return channels;
}

} // namespace gr::cudsp
