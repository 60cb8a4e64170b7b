// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/convolver.h>

#include "fir/blocks/base.h"

#include <format>

namespace gr::cudsp {
namespace {

template <class Draft>
Draft partitioned(const std::string& stem, int partition)
{
    auto start = Draft::typed(stem);
    start.filter.partition =
        start.check.in_range("partition", partition, 0, fir::max_taps);
    start.filter.least_history = 1 << 20;
    return start;
}

template <class Sample, class Tap>
class convolver_impl final : public fir::with_taps<convolver<Sample, Tap>>
{
public:
    using fir::with_taps<convolver<Sample, Tap>>::with_taps;

    void fade_to(const std::vector<Tap>& taps, int samples) override
    {
        this->update([&](auto& next, auto& /*also*/) {
            next.set_taps(taps);
            next.filter.crossfade = next.check.in_range("samples", samples, 0);
        });
    }
};

template <class Sample, class Tap>
class matrix_impl final : public fir::with_spec<matrix_convolver<Sample, Tap>>
{
public:
    using interface = matrix_convolver<Sample, Tap>;
    using matrix = interface::matrix;
    using fir::with_spec<interface>::with_spec;

    static void put_taps(fir::draft<interface>& into, const matrix& taps)
    {
        fir::spec& filter = into.filter;
        const auto expect = [&](const std::string& name, size_t count, size_t wanted,
                                const char* ports) {
            if (count != wanted)
                into.check.refuse(
                    name, std::format("must hold one entry for each of {}{}, not {}",
                                      wanted, ports, count));
        };
        expect("taps", taps.size(), filter.outputs, " outputs");
        filter.paths.clear();
        for (size_t output = 0; output < filter.outputs; ++output) {
            const auto row = std::format("taps[{}]", output);
            expect(row, taps[output].size(), filter.inputs, " inputs");
            for (size_t input = 0; input < filter.inputs; ++input) {
                const auto& response = taps[output][input];
                into.check.coefficients(std::format("{}[{}]", row, input), response, 0,
                                        fir::max_taps);
                if (!response.empty())
                    filter.add_path(response, input, output);
            }
        }
        if (filter.paths.empty())
            into.check.refuse("taps", "must hold at least one response");
    }

    void fade_to(const matrix& taps, int samples) override
    {
        this->update([&](auto& next, auto& /*also*/) {
            put_taps(next, taps);
            next.filter.crossfade = next.check.in_range("samples", samples, 0);
        });
    }

    matrix taps() const override
    {
        return this->inspect([](const fir::spec& now) {
            matrix all(now.outputs, typename matrix::value_type(now.inputs));
            for (const auto& each : now.paths)
                all[each.output][each.input] =
                    now.taps_of<Tap>(each, 0, now.length_of(each));
            return all;
        });
    }
};

} // namespace

template <class Sample, class Tap>
auto convolver<Sample, Tap>::make(const std::vector<Tap>& taps,
                                  int partition,
                                  const placement& where) -> sptr
{
    auto start = partitioned<fir::draft<convolver>>("convolver", partition);
    start.set_taps(taps);
    return gnuradio::make_block_sptr<convolver_impl<Sample, Tap>>(std::move(start),
                                                                  where);
}

template <class Sample, class Tap>
auto convolver<Sample, Tap>::from_file(const std::string& path,
                                       int partition,
                                       const placement& where) -> sptr
{
    const auto channels = read_response(path);
    if (channels.size() != 1)
        arguments("convolver")
            .refuse(path, std::format("has {} channels: pick one from read_response(), "
                                      "or use a matrix_convolver",
                                      channels.size()));
    return make({channels[0].begin(), channels[0].end()}, partition, where);
}

template <class Sample, class Tap>
auto matrix_convolver<Sample, Tap>::make(const matrix& taps,
                                         int partition,
                                         const placement& where) -> sptr
{
    auto start = partitioned<fir::draft<matrix_convolver>>("matrix_convolver", partition);
    const auto ports = [&](const char* name, size_t count) {
        return start.check.in_range(name, static_cast<int64_t>(count), 1, fir::max_ports);
    };
    start.filter.outputs =
        ports("taps (one row for each output): the length", taps.size());
    start.filter.inputs =
        ports("taps[0] (one response for each input): the length", taps[0].size());
    matrix_impl<Sample, Tap>::put_taps(start, taps);
    return gnuradio::make_block_sptr<matrix_impl<Sample, Tap>>(std::move(start), where);
}

template <class Sample, class Tap>
auto matrix_convolver<Sample, Tap>::from_file(const std::string& path,
                                              int partition,
                                              int inputs,
                                              const placement& where) -> sptr
{
    const arguments check("matrix_convolver");
    const size_t count = check.in_range("inputs", inputs, 1, fir::max_ports);
    const auto channels = read_response(path);
    if (channels.size() % count != 0)
        check.refuse("inputs", std::format("must divide the {} channels of {}",
                                           channels.size(), path));
    matrix taps(channels.size() / count);
    for (size_t i = 0; i < channels.size(); ++i)
        taps[i % taps.size()].emplace_back(channels[i].begin(), channels[i].end());
    return make(taps, partition, where);
}

template class convolver<gr_complex, gr_complex>;
template class convolver<gr_complex, float>;
template class convolver<float, float>;
template class matrix_convolver<gr_complex, gr_complex>;
template class matrix_convolver<gr_complex, float>;
template class matrix_convolver<float, float>;

} // namespace gr::cudsp
