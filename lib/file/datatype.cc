// SPDX-License-Identifier: GPL-3.0-or-later
#include "file/datatype.h"

#include <format>
#include <map>

namespace gr::cudsp::file {
namespace {

std::map<std::string, datatype> all_names()
{
    constexpr std::pair<char, size_t> numbers[] = {{'f', 64}, {'f', 32}, {'i', 32},
                                                   {'i', 16}, {'i', 8},  {'u', 32},
                                                   {'u', 16}, {'u', 8}};
    std::map<std::string, datatype> names;
    for (const auto& [kind, bits] : numbers)
        for (const bool is_complex : {false, true}) {
            const datatype little{is_complex, kind, bits};
            const datatype big{is_complex, kind, bits, bits > 8};
            const auto size = std::to_string(bits);
            for (const char letter : {kind, kind == 'i' ? 's' : kind}) {
                // "cs16" and "sc16", or "rs16" and "s16".
                const auto stem = std::string{is_complex ? 'c' : 'r', letter} + size;
                names[letter + ((is_complex ? "c" : "") + size)] = little;
                names[stem] = names[stem + "_le"] = little;
                names[stem + "_be"] = big;
            }
        }
    // Those of Universal Radio Hacker count the bits of both parts.
    constexpr std::pair<const char*, const char*> aliases[] = {
        {"cfile", "cf32"},      {"complex", "cf32"},    {"complex64", "cf32"},
        {"complex128", "cf64"}, {"complex32s", "cs16"}, {"complex32u", "cu16"},
        {"complex16s", "cs8"},  {"complex16u", "cu8"},  {"c16", "cs16"},
        {"c8", "cs8"},          {"float", "f32"}};
    for (const auto& [alias, name] : aliases)
        names[alias] = names.at(name);
    return names;
}

} // namespace

std::optional<datatype> datatype::named(const std::string& name)
{
    static const auto names = all_names();
    const auto found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::string datatype::name() const
{
    return std::format("{}{}{}{}", is_complex ? 'c' : 'r', kind, bits,
                       bits == 8    ? ""
                       : big_endian ? "_be"
                                    : "_le");
}

elementwise::any_recipe datatype::conversion() const
{
    const float gain = kind == 'f' ? 1 : std::ldexp(1.F, 1 - static_cast<int>(bits));
    const auto from = [&](auto stored) -> elementwise::any_recipe {
        return elementwise::recipe<elementwise::unpack<decltype(stored)>>{
            {{}, gain, big_endian}};
    };
    if (kind == 'f')
        return bits == 32 ? from(float{}) : from(double{});
    if (kind == 'u')
        return bits == 8    ? from(uint8_t{})
               : bits == 16 ? from(uint16_t{})
                            : from(uint32_t{});
    return bits == 8    ? from(int8_t{})
           : bits == 16 ? from(int16_t{})
           : bits == 24 ? from(elementwise::int24{})
                        : from(int32_t{});
}

} // namespace gr::cudsp::file
