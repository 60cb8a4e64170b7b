// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/channels.h>

#include "channels/spec.h"
#include "engine/arithmetic.h"
#include "stream/ports.h"
#include "stream/setting.h"

#include <format>
#include <iostream>

namespace gr::cudsp {
namespace {

using channels::channelizer;

/// The most taps for so many branches, on rows of `width`.
size_t most_taps(size_t branches, size_t width)
{
    return std::min(channels::max_taps,
                    branches *
                        std::min(channels::max_branch, channels::max_elements / width));
}

/// A channelizer without taps, and with every channel in its place.
channelizer
bank_of(const arguments& check, int numchans, float oversample_rate, bool ported)
{
    channelizer bank;
    bank.ported = ported;
    bank.channels =
        check.in_range("numchans", numchans, 1,
                       ported ? stream::tuning::max_ports : channels::max_channels);
    const double decimation =
        numchans / check.positive("oversample_rate", oversample_rate);
    const double whole = std::round(decimation);
    if (whole < 1 || whole > numchans ||
        std::abs(decimation - whole) > std::max(1e-5, 2e-7 * whole))
        check.refuse(
            "oversample_rate",
            std::format("must be numchans / i for a whole i from 1 to numchans, not {}",
                        oversample_rate));
    bank.decimation = static_cast<size_t>(whole);
    bank.map.resize(bank.channels);
    std::iota(bank.map.begin(), bank.map.end(), 0);
    bank.call_size = stream::tuning::items_per_batch(sizeof(gr_complex));
    return bank;
}

template <class Interface>
class channelizer_impl final : public Interface
{
public:
    /// `width` is that of an output.
    channelizer_impl(const std::string& name,
                     const channelizer& bank,
                     size_t width,
                     const std::vector<float>& taps,
                     const std::vector<int>& map,
                     const placement& where)
        : Interface(name,
                    stream::ports<gr_complex>(bank.ported ? bank.channels : 1),
                    stream::some_ports(1,
                                       bank.ported ? static_cast<int>(bank.channels) : 1,
                                       width * sizeof(gr_complex)),
                    bank.rate(),
                    where),
          d_channels(bank.channels),
          d_now({taps,
                 map.empty() ? std::vector<int>(bank.map.begin(), bank.map.end()) : map},
                [this, bank, width](const settings& next) {
                    this->runner().set_spec(completed(bank, width, next));
                })
    {
        if (bank.ported)
            this->set_tag_propagation_policy(block::TPP_ONE_TO_ONE);
    }

    void set_taps(const std::vector<float>& taps) override
    {
        d_now.edit([&](settings& next) { next.taps = taps; });
    }

    std::vector<std::vector<float>> taps() const override
    {
        const auto all = d_now.get().taps;
        std::vector branches(d_channels,
                             std::vector<float>(ceil_div(all.size(), d_channels)));
        for (size_t i = 0; i < all.size(); ++i)
            branches[i % d_channels][i / d_channels] = all[i];
        return branches;
    }

    void set_channel_map(const std::vector<int>& map) override
    {
        if (!map.empty())
            d_now.edit([&](settings& next) { next.map = map; });
    }

    std::vector<int> channel_map() const override { return d_now.get().map; }

private:
    struct settings {
        std::vector<float> taps;
        std::vector<int> map;
    };

    channelizer completed(channelizer bank, size_t width, const settings& given) const
    {
        const arguments check(this->name());
        check.coefficients("taps", given.taps, 1,
                           most_taps(bank.channels, bank.channels));
        bank.taps = given.taps;
        if (!bank.ported && given.map.size() != width)
            check.refuse("the channel map",
                         std::format("must keep its length of {}", width));
        bank.map.resize(std::max(given.map.size(), bank.ported ? bank.channels : 0));
        for (size_t i = 0; i < given.map.size(); ++i)
            bank.map[i] = check.in_range(std::format("channel_map[{}]", i), given.map[i],
                                         0, static_cast<int64_t>(bank.channels) - 1);
        return bank;
    }

    size_t d_channels;
    stream::setting<settings> d_now;
};

template <class Sample, class Tap>
class filter_impl final : public vector_fir_filter<Sample, Tap>
{
public:
    filter_impl(const std::string& name,
                const channels::vector_filter& shape,
                const std::vector<Tap>& taps,
                const placement& where)
        : vector_fir_filter<Sample, Tap>(name,
                                         stream::ports<Sample>(1, shape.width),
                                         stream::ports<Sample>(1, shape.width),
                                         shape.rate(),
                                         where),
          d_taps(taps, [this, shape](const std::vector<Tap>& next) {
              arguments(this->name())
                  .coefficients("taps", next, 1,
                                most_taps(shape.interpolation, shape.width));
              auto filter = shape;
              filter.taps.assign(next.begin(), next.end());
              this->runner().set_spec(filter);
          })
    {}

    void set_taps(const std::vector<Tap>& taps) override { d_taps.set(taps); }
    std::vector<Tap> taps() const override { return d_taps.get(); }

private:
    stream::setting<std::vector<Tap>> d_taps;
};

} // namespace

void channelizer_block::print_taps() const
{
    size_t number = 0;
    for (const auto& branch : taps()) {
        std::cout << "branch " << number++ << ':';
        for (const float tap : branch)
            std::cout << ' ' << tap;
        std::cout << '\n';
    }
}

pfb_channelizer_ccf::sptr pfb_channelizer_ccf::make(int numchans,
                                                    const std::vector<float>& taps,
                                                    float oversample_rate,
                                                    const placement& where)
{
    const std::string name = "pfb_channelizer_ccf";
    return gnuradio::make_block_sptr<channelizer_impl<pfb_channelizer_ccf>>(
        name, bank_of(arguments(name), numchans, oversample_rate, true), 1, taps,
        std::vector<int>{}, where);
}

vector_channelizer_ccf::sptr
vector_channelizer_ccf::make(int numchans,
                             const std::vector<float>& taps,
                             float oversample_rate,
                             const std::vector<int>& channel_map,
                             const placement& where)
{
    const std::string name = "vector_channelizer_ccf";
    const arguments check(name);
    const auto bank = bank_of(check, numchans, oversample_rate, false);
    check.in_range("channel_map's length", static_cast<int64_t>(channel_map.size()), 0,
                   channels::max_channels);
    return gnuradio::make_block_sptr<channelizer_impl<vector_channelizer_ccf>>(
        name, bank, channel_map.empty() ? bank.channels : channel_map.size(), taps,
        channel_map, where);
}

template <class Sample, class Tap>
auto vector_fir_filter<Sample, Tap>::make(int decimation,
                                          const std::vector<Tap>& taps,
                                          int vlen,
                                          int interpolation,
                                          const placement& where) -> sptr
{
    const auto name = stream::typed_name<Sample, Sample, Tap>("vector_fir_filter");
    const arguments check(name);
    channels::vector_filter shape;
    shape.complex_samples = !std::is_arithmetic_v<Sample>;
    shape.complex_taps = !std::is_arithmetic_v<Tap>;
    shape.width = check.in_range("vlen", vlen, 1, channels::max_channels);
    shape.interpolation =
        check.in_range("interpolation", interpolation, 1, channels::max_rate);
    shape.decimation =
        check.in_range("decimation", decimation, 1,
                       static_cast<int64_t>(std::min<size_t>(
                           channels::max_rate,
                           shape.interpolation * channels::max_elements / shape.width)));
    return gnuradio::make_block_sptr<filter_impl<Sample, Tap>>(name, shape, taps, where);
}

template class vector_fir_filter<gr_complex, gr_complex>;
template class vector_fir_filter<gr_complex, float>;
template class vector_fir_filter<float, float>;

} // namespace gr::cudsp
