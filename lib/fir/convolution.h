// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/history.h"
#include "fir/plan.h"

#include <functional>

namespace gr::cudsp::fir {

/// out[m] = addend[m] + the sum over k of taps[k] * signal[start + m * decimation - k].
struct job {
    signal_view signal;
    int64_t start;
    int64_t decimation;
    int64_t count;
    const void* addend; ///< Null for none. It may be `out`.
    void* out;

    /// The input positions from the first output's to the last one's.
    int64_t span() const { return (count - 1) * decimation + 1; }
};

/// A back end's means of running one stage. It keeps no state between jobs.
class convolution
{
public:
    virtual ~convolution() = default;
    virtual void run(const job& work, native_queue queue) = 0;
};

using convolution_maker = std::function<std::unique_ptr<convolution>(const stage&)>;

/// The engine that both back ends share: it keeps the history and climbs the ladder.
std::unique_ptr<engine> make_engine(const spec& filter,
                                    const plan& layout,
                                    size_t grain,
                                    const memory& where,
                                    const convolution_maker& make);

/// Calls `make(Sample{}, Tap{})` with the filter's types, where `Complex` is the back
/// end's name for a complex float.
template <class Complex, class Make>
std::unique_ptr<convolution> with_types(const spec& filter, Make make)
{
    if (!filter.complex_signal)
        return make(float{}, float{});
    if (!filter.complex_taps)
        return make(Complex{}, float{});
    return make(Complex{}, Complex{});
}

} // namespace gr::cudsp::fir
