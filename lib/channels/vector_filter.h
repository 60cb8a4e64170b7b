// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "channels/branches.h"
#include "channels/spec.h"

namespace gr::cudsp::channels {

template <class Backend, class Sample, class Tap>
class filter_stencil : public stencil
{
public:
    filter_stencil(const vector_filter& filter, const branches& shape)
        : stencil(needs_of(shape)), d_shape(shape), d_taps(padded(filter, shape))
    {}

    void run(const signal_view& in, const batch& work, native_queue queue) override
    {
        run_branches<Backend>(
            branch_job<Sample, Tap>{d_shape, in, d_taps.get(),
                                    static_cast<int>(work.phase), 0,
                                    static_cast<uint32_t>(work.produced),
                                    static_cast<Sample*>(work.outputs[0])},
            queue);
    }

private:
    static needs needs_of(const branches& shape)
    {
        needs wants{sizeof(Sample), shape.width.value(),
                    static_cast<size_t>(shape.length)};
        wants.largest.out = shape.most_outputs();
        return wants;
    }

    static std::vector<Tap> padded(const vector_filter& filter, const branches& shape)
    {
        std::vector<Tap> taps(shape.padded_taps());
        for (size_t i = 0; i < filter.taps.size(); ++i)
            if constexpr (std::is_arithmetic_v<Tap>)
                taps[i] = filter.taps[i].real();
            else
                taps[i] = Tap::of(filter.taps[i]);
        return taps;
    }

    branches d_shape;
    Backend::template array<Tap> d_taps;
};

template <class Backend>
std::unique_ptr<engine> make_engine(const vector_filter& filter)
{
    const auto make = [&](auto sample, auto tap) -> std::shared_ptr<stencil> {
        return std::make_shared<filter_stencil<Backend, decltype(sample), decltype(tap)>>(
            filter, branches(filter.width, filter.interpolation, filter.decimation, false,
                             filter.taps.size()));
    };
    const complex_of<float> complex{};
    return described("polyphase sums",
                     std::make_unique<stencil_engine>(
                         Backend::where(), filter.complex_taps ? make(complex, complex)
                                           : filter.complex_samples ? make(complex, 0.F)
                                                                    : make(0.F, 0.F)));
}

} // namespace gr::cudsp::channels
