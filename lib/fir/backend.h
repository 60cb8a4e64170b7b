// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fir/job.h"
#include "fir/plan.h"
#include "fir/pointwise.h"

#include <functional>

namespace gr::cudsp::fir {

/// A back end's means of running one stage. It keeps no state between jobs.
class convolution
{
public:
    virtual ~convolution() = default;
    virtual void run(const job& work, native_queue queue) = 0;

    /// Whether it applies the job's oscillator, which otherwise takes a pass.
    virtual bool turns_outputs() const { return false; }
};

using convolution_maker = std::function<std::unique_ptr<convolution>(const stage&)>;

/// What the engine needs of a back end.
struct backend {
    const memory& where;
    void (*apply)(const pointwise& step,
                  size_t channels,
                  size_t count,
                  native_queue queue);
    convolution_maker make_convolution; ///< Used only while the engine is made.
    size_t grain = 1;
};

/// The engine that both back ends share. `plain` is `filter` simplified.
std::unique_ptr<engine> make_engine(const spec& filter,
                                    const spec& plain,
                                    const plan& layout,
                                    const backend& means);

/// The type that a sample is filtered as, and that of its product with a tap.
template <class In>
using working_t = std::conditional_t<std::is_same_v<In, int16_t>, float, In>;
template <class In, class Tap>
using product_t = std::conditional_t<std::is_arithmetic_v<In>, Tap, In>;

/// Makes a `Method<In, Tap>` for the filter's types, where `Complex` is the back end's
/// name for a complex float.
template <template <class, class> class Method, class Complex, class... Arguments>
std::unique_ptr<convolution> make_typed(const spec& filter, Arguments&... arguments)
{
    if (filter.in == sample::int16) // Their taps are complex, once simplified.
        return std::make_unique<Method<int16_t, Complex>>(filter, arguments...);
    if (filter.in == sample::real) {
        if (filter.complex_taps)
            return std::make_unique<Method<float, Complex>>(filter, arguments...);
        return std::make_unique<Method<float, float>>(filter, arguments...);
    }
    if (filter.complex_taps)
        return std::make_unique<Method<Complex, Complex>>(filter, arguments...);
    return std::make_unique<Method<Complex, float>>(filter, arguments...);
}

/// For interpolating between branches: how far each tap of a branch is from the
/// prototype's next. The last has none, and gets zero.
template <class Tap>
std::vector<Tap> slopes_of(const spec& filter, size_t branch)
{
    const auto& taps = filter.paths.front().taps;
    const size_t width = filter.tap_width();
    std::vector<Tap> slopes(filter.branch_length());
    auto* parts = reinterpret_cast<float*>(slopes.data());
    for (size_t i = 0; i < slopes.size() * width; ++i)
        if (const size_t at =
                (branch + i / width * filter.interpolation) * width + i % width;
            at + width < taps.size())
            parts[i] = taps[at + width] - taps[at];
    return slopes;
}

} // namespace gr::cudsp::fir
