// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/recording.h"

#include <boost/algorithm/string.hpp>

#include <filesystem>

namespace gr::cudsp::file {
namespace {

namespace fs = std::filesystem;

constexpr const char* formats = "cf32, cs16, cs8, cu8, wav, sigmf or a SigMF datatype";

bool exists(const std::string& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::string extension_of(const std::string& path)
{
    const auto dotted = fs::path(path).extension().string();
    return dotted.empty() ? "" : boost::to_lower_copy(dotted.substr(1));
}

bool is_sigmf_file(const std::string& path)
{
    return extension_of(path) == "sigmf-meta" || extension_of(path) == "sigmf-data";
}

std::string format_by_name(const std::string& path)
{
    if (!exists(path) && exists(path + ".sigmf-meta"))
        return "sigmf";
    if (auto format = format_in_name(path); !format.empty())
        return format;
    const input source(path);
    if (extension_of(path) == "sigmf")
        source.refuse("is a SigMF archive: unpack it with tar first");
    throw std::invalid_argument("the name of " + source.name() +
                                " does not tell its format: give " + formats);
}

bool starts_as_wav(const input& file)
{
    std::string head(wav_mark_bytes, 0);
    if (file.size().value_or(0) < file.start() + head.size())
        return false;
    file.read_at(file.start(), head.data(), head.size());
    return is_wav_header(head);
}

recording open_raw(const std::string& path, const std::string& format)
{
    const auto stored = datatype::named(format);
    if (!stored)
        throw std::invalid_argument(std::string("the format must be ") + formats +
                                    ", not \"" + format + "\"");
    const auto source = std::make_shared<input>(path);
    if (starts_as_wav(*source))
        source->refuse(not_raw);
    recording raw;
    raw.info.container = "raw";
    raw.info.files = {path};
    raw.stored = *stored;
    raw.read_from(source);
    return raw;
}

} // namespace

std::string format_in_name(const std::string& path)
{
    const auto extension = extension_of(path);
    if (is_sigmf_file(path))
        return "sigmf";
    if (extension == "wav" || extension == "wave" || extension == "rf64" ||
        extension == "w64")
        return "wav";
    const bool is_from_gqrx = boost::iends_with(path, "_fc.raw");
    const auto stored = datatype::named(is_from_gqrx ? "cf32" : extension);
    return stored ? stored->name() : "";
}

void recording::read_from(const std::shared_ptr<input>& source,
                          std::vector<extent> extents,
                          uint64_t trailing_bytes)
{
    const auto size = source->size();
    if (!size) {
        if (extents.back().offset > 0 || trailing_bytes > 0)
            source->refuse("is a pipe, so it can hold nothing but samples");
        frames = make_pipe_reader(source, frame_bytes());
        return;
    }
    const uint64_t end = *size - std::min(*size, trailing_bytes);
    for (auto& each : extents)
        each.offset += source->start();
    std::optional<uint64_t> missing; // The first frame whose header is cut short.
    for (; extents.size() > 1 && extents.back().offset > end; extents.pop_back())
        missing = extents.back().frame;
    const uint64_t bytes = end - std::min(end, extents.back().offset);
    const uint64_t length = std::min(extents.back().frame + bytes / frame_bytes(),
                                     missing.value_or(UINT64_MAX));
    info.length = length;
    if (missing)
        flaw = ends_early(source->name(), length, *missing + 1);
    else if (bytes % frame_bytes() != 0)
        flaw = ends_within_sample(source->name(), frame_bytes());
    frames = make_file_reader(source, frame_bytes(), std::move(extents), length);
}

recording open_recording(const std::string& path, const std::string& format)
{
    auto kind = boost::to_lower_copy(boost::trim_copy(format));
    if (kind.empty())
        kind = format_by_name(path);
    auto opened =
        kind == "sigmf"
            ? open_sigmf(is_sigmf_file(path) ? fs::path(path).replace_extension().string()
                                             : path)
        : kind == "wav" ? open_wav(path)
                        : open_raw(path, kind);
    opened.info.datatype = opened.stored.name();
    opened.info.is_complex = opened.stored.is_complex;
    return opened;
}

} // namespace gr::cudsp::file
