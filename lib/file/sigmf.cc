// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/recording.h"
#include "stream/tuning.h"

#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <format>

namespace gr::cudsp::file {
namespace {

using nlohmann::json;

constexpr uint64_t max_metadata_bytes = uint64_t{64} << 20;
/// No file has so many samples, and their bytes cannot overflow.
constexpr uint64_t beyond_any_file = uint64_t{1} << 46;

/// The fields of one object. A field of the wrong type is refused by its name.
class fields
{
public:
    fields(const input& file, const json& object, const char* name)
        : d_file(file), d_object(object)
    {
        if (!object.is_object())
            file.refuse(std::string("is not SigMF metadata: ") + name +
                        " must be an object");
    }

    std::optional<std::string> text(const char* key) const
    {
        return get<std::string>(key, &json::is_string, "text");
    }
    std::optional<double> number(const char* key) const
    {
        return get<double>(key, &json::is_number, "a number");
    }
    bool flag(const char* key) const
    {
        return get<bool>(key, &json::is_boolean, "true or false").value_or(false);
    }

    uint64_t count(const char* key, uint64_t fallback = 0) const
    {
        const json* value = find(key);
        if (value && value->is_number_unsigned())
            return value->get<uint64_t>();
        const double real = number(key).value_or(fallback);
        if (real < 0 || real >= 0x1p63 || real != std::floor(real))
            refuse(key, "a whole number from 0");
        return static_cast<uint64_t>(real);
    }

    fields object(const char* key) const
    {
        if (!find(key))
            d_file.refuse(std::string("is not SigMF metadata: it has no ") + key +
                          " object");
        return {d_file, *find(key), key};
    }

    std::vector<fields> list(const char* key) const
    {
        std::vector<fields> entries;
        if (const json* value = find(key)) {
            if (!value->is_array())
                refuse(key, "a list");
            for (const json& entry : *value)
                entries.emplace_back(d_file, entry, "each entry of a list");
        }
        return entries;
    }

    [[noreturn]] void refuse(const char* key, const std::string& wanted) const
    {
        d_file.refuse(std::string("is malformed: ") + key + " must be " + wanted);
    }

private:
    const json* find(const char* key) const
    {
        const auto found = d_object.find(key);
        return found == d_object.end() || found->is_null() ? nullptr : &*found;
    }

    template <class T>
    std::optional<T> get(const char* key,
                         bool (json::*is_right)() const noexcept,
                         const char* wanted) const
    {
        const json* value = find(key);
        if (value && !(value->*is_right)())
            refuse(key, wanted);
        return value ? std::optional(value->get<T>()) : std::nullopt;
    }

    const input& d_file;
    const json& d_object;
};

json parse(const input& file)
try {
    if (file.size().value_or(UINT64_MAX) > max_metadata_bytes)
        file.refuse("must be a file of at most 64 MiB");
    std::string text(file.size().value_or(0), 0);
    file.read_at(0, text.data(), text.size());
    return json::parse(text);
} catch (const json::exception& error) {
    // The rest quotes the file, which need not be text.
    const std::string why = error.what();
    file.refuse("is not valid JSON: " + why.substr(0, why.find("; last read")));
}

void read_global(const fields& global, recording& opened)
{
    const auto stored =
        datatype::named(boost::to_lower_copy(global.text("core:datatype").value_or("")));
    if (!stored)
        global.refuse("core:datatype", "one of SigMF's, such as cf32_le or ci16_le");
    opened.stored = *stored;
    opened.info.channels = global.count("core:num_channels", 1);
    if (opened.info.channels < 1 || opened.info.channels > stream::tuning::max_ports)
        global.refuse("core:num_channels",
                      std::format("from 1 to {}", stream::tuning::max_ports));
    opened.info.sample_rate = global.number("core:sample_rate");
    if (opened.info.sample_rate.value_or(1) <= 0)
        global.refuse("core:sample_rate", "above 0");
}

std::string
dataset_of(const fields& global, const std::string& stem, const input& metadata)
{
    const auto name = global.text("core:dataset");
    if (!name && global.flag("core:metadata_only"))
        metadata.refuse("is metadata only, and has no samples");
    if (name && (name->find('/') != std::string::npos || *name == "-"))
        global.refuse("core:dataset", "the name of a file in the same folder");
    return name ? std::filesystem::path(stem).replace_filename(*name).string()
                : stem + ".sigmf-data";
}

/// The specification counts samples from core:offset, but many writers count from 0.
uint64_t origin_of(const std::vector<fields>& entries, uint64_t offset)
{
    const auto earlier = [&](const fields& entry) {
        return entry.count("core:sample_start") < offset;
    };
    return std::ranges::any_of(entries, earlier) ? 0 : offset;
}

/// Adds them to the recording, and returns where their samples lie.
std::vector<extent>
read_captures(const std::vector<fields>& captures, uint64_t offset, recording& opened)
{
    const uint64_t origin = origin_of(captures, offset);
    std::vector<extent> extents{{0, 0}};
    auto& known = opened.info.captures;
    uint64_t header_bytes = 0;
    for (const auto& entry : captures) {
        const capture next{entry.count("core:sample_start") - origin,
                           entry.number("core:frequency"),
                           entry.text("core:datetime").value_or("")};
        if (!known.empty() && next.start < known.back().start)
            entry.refuse("captures", "in the order of core:sample_start");
        if (!next.datetime.empty() && !time_of(next.datetime))
            entry.refuse("core:datetime",
                         "a time since 1970, such as 2021-06-18T23:17:51.16Z");
        known.push_back(next);
        if (const uint64_t bytes = entry.count("core:header_bytes");
            bytes > 0 && next.start < beyond_any_file) {
            header_bytes = std::min(header_bytes + std::min(bytes, beyond_any_file),
                                    beyond_any_file);
            extents.push_back(
                {next.start, next.start * opened.frame_bytes() + header_bytes});
        }
    }
    return extents;
}

/// The fewest samples that the metadata speaks of.
uint64_t samples_named(const std::vector<fields>& annotations,
                       uint64_t offset,
                       const std::vector<capture>& captures)
{
    uint64_t least = captures.empty() ? 0 : captures.back().start;
    const uint64_t origin = origin_of(annotations, offset);
    for (const auto& entry : annotations)
        least = std::max(least, entry.count("core:sample_start") - origin +
                                    entry.count("core:sample_count"));
    return least;
}

} // namespace

std::optional<std::pair<uint64_t, double>> time_of(const std::string& datetime)
{
    std::tm parts{};
    const auto text = boost::to_upper_copy(datetime);
    const char* rest = strptime(text.c_str(), "%Y-%m-%d", &parts);
    if (!rest || (*rest != 'T' && *rest != ' '))
        return std::nullopt;
    rest = strptime(rest + 1, "%H:%M:%S", &parts);
    if (!rest)
        return std::nullopt;
    double fraction = 0;
    if (*rest == '.')
        for (double unit = 0.1; std::isdigit(static_cast<unsigned char>(*++rest));
             unit /= 10)
            fraction += unit * (*rest - '0');
    if (*rest != 0)
        rest = strptime(rest, "%z", &parts);
    if (!rest || *rest != 0)
        return std::nullopt;
    const long zone = parts.tm_gmtoff;
    const auto seconds = timegm(&parts) - zone;
    return seconds < 0 ? std::nullopt
                       : std::optional(std::pair<uint64_t, double>(seconds, fraction));
}

recording open_sigmf(const std::string& stem)
{
    const input metadata(stem + ".sigmf-meta");
    const json tree = parse(metadata);
    const fields root(metadata, tree, "the whole");
    const auto global = root.object("global");
    const uint64_t offset = global.count("core:offset");

    recording opened;
    opened.info.container = "sigmf";
    read_global(global, opened);
    auto extents = read_captures(root.list("captures"), offset, opened);
    const auto samples = std::make_shared<input>(dataset_of(global, stem, metadata));
    opened.info.files = {samples->name(), metadata.name()};
    opened.read_from(samples, std::move(extents), global.count("core:trailing_bytes"));

    const uint64_t least =
        samples_named(root.list("annotations"), offset, opened.info.captures);
    if (const uint64_t length = opened.info.length.value_or(least); length < least)
        opened.flaw = ends_early(samples->name(), length, least);
    return opened;
}

} // namespace gr::cudsp::file
