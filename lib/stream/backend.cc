// SPDX-License-Identifier: GPL-3.0-or-later
#include "stream/backend.h"

#include "cuda/card.h"
#include "stream/report.h"

#include <gnuradio/prefs.h>

#include <boost/algorithm/string.hpp>

#include <charconv>
#include <format>
#include <mutex>

namespace gr::cudsp::stream {
namespace {

std::function<device_offer(int)>& device_source()
{
    static std::function<device_offer(int)> source = [](int index) -> device_offer {
        if constexpr (CUDSP_WITH_CUDA)
            return cuda::open_card(index);
        return {nullptr, "this build of gr-cudsp has no CUDA support"};
    };
    return source;
}

std::string preference(const std::string& option, const std::string& fallback)
{
    const auto text =
        boost::trim_copy(prefs::singleton()->get_string("cudsp", option, ""));
    return text.empty() ? fallback : text;
}

std::string backend_name(const placement& where, const arguments& check)
{
    const bool own = !where.backend.empty();
    const auto given = own ? where.backend : preference("backend", "auto");
    auto name = boost::to_lower_copy(given);
    if (name != "auto" && name != "gpu" && name != "cpu")
        check.refuse(own ? "backend" : "the preference [cudsp] backend",
                     "must be auto, gpu or cpu, not \"" + given + "\"");
    return name;
}

int device_index(const placement& where, const arguments& check)
{
    if (where.device != -1)
        return static_cast<int>(check.in_range("device", where.device, 0));
    const auto given = preference("device", "0");
    int index = -1;
    const char* const end = given.data() + given.size();
    if (std::from_chars(given.data(), end, index).ptr != end || index < 0)
        check.refuse("the preference [cudsp] device",
                     "must be a card's index, from 0, not \"" + given + "\"");
    return index;
}

struct choice {
    std::string backend; ///< As it was asked for.
    int index;
    device_offer offer;
};

choice choose(const placement& where, const arguments& check)
{
    choice made{backend_name(where, check),
                device_index(where, check),
                {nullptr, "the preference [cudsp] backend is cpu"}};
    if (made.backend != "cpu")
        made.offer = device_source()(made.index);
    return made;
}

} // namespace

std::shared_ptr<device> choose_device(const placement& where, const arguments& check)
{
    const choice made = choose(where, check);
    const device_offer& offer = made.offer;
    if (offer.card || made.backend == "cpu")
        return offer.card;
    if (made.backend == "gpu")
        throw std::runtime_error("cudsp: backend is \"gpu\", but no GPU is usable: " +
                                 offer.why_not);
    static std::once_flag told;
    std::call_once(
        told, [&] { warn("running on the CPU, as no GPU is usable: " + offer.why_not); });
    return nullptr;
}

void set_device_source(std::function<device_offer(int)> source)
{
    device_source() = std::move(source);
}

} // namespace gr::cudsp::stream

gr::cudsp::system_info gr::cudsp::describe_system()
{
    system_info system;
    system.version = CUDSP_VERSION;
    if constexpr (CUDSP_WITH_CUDA)
        cuda::describe(system);
    try {
        const auto [wanted, index, offer] = stream::choose({}, arguments("cudsp"));
        system.backend = offer.card ? "gpu" : wanted == "gpu" ? "none" : "cpu";
        system.reason =
            offer.card ? std::format("card {}, {}, is usable", index, offer.card->name())
                       : offer.why_not;
    } catch (const std::invalid_argument& error) {
        system.backend = "none";
        system.reason = error.what();
    }
    return system;
}
