// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/convolver.h>

#include "engine/arguments.h"
#include "file/readers.h"
#include "file/wav_header.h"
#include "fir/spec.h"

namespace gr::cudsp {

std::vector<std::vector<float>> read_response(const std::string& path)
{
    const file::input source(path);
    if (!source.size())
        source.refuse("must be a file, not a pipe, to serve as a response");
    auto sound = file::open_sound(source);
    const auto found = file::find_samples(source, sound);
    if (!found.flaw.empty())
        throw std::runtime_error(found.flaw);
    const size_t frames =
        arguments("cudsp").in_range("the number of samples in " + path,
                                    static_cast<int64_t>(found.frames), 1, fir::max_taps);

    std::vector<float> interleaved(frames * sound.channels());
    if (const size_t count =
            sound.readf(interleaved.data(), static_cast<sf_count_t>(frames));
        count < frames)
        throw std::runtime_error(file::ends_early(path, count, frames));
    std::vector<std::vector<float>> channels(sound.channels(),
                                             std::vector<float>(frames));
    for (size_t i = 0; i < interleaved.size(); ++i)
        channels[i % channels.size()][i / channels.size()] = interleaved[i];
    return channels;
}

} // namespace gr::cudsp
