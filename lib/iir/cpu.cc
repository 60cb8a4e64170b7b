// SPDX-License-Identifier: GPL-3.0-or-later
#include "iir/spec.h"

#include <gnuradio/filter/iir_filter.h>

namespace gr::cudsp::iir {
namespace {

std::vector<double> after_leading_one(std::vector<double> feedback)
{
    feedback.insert(feedback.begin(), 1);
    return feedback;
}

template <class Sample, class Sum>
class cpu_engine : public engine
{
public:
    explicit cpu_engine(const spec& filter)
        : d_kernel(filter.forward, after_leading_one(filter.feedback))
    {}

    void run(const batch& work, native_queue /*queue*/) override
    {
        d_kernel.filter_n(static_cast<Sample*>(work.outputs[0]),
                          static_cast<const Sample*>(work.inputs[0]),
                          static_cast<long>(work.produced));
    }

private:
    gr::filter::kernel::iir_filter<Sample, Sample, double, Sum> d_kernel;
};

} // namespace

std::unique_ptr<engine> make_cpu_engine(const spec& filter)
{
    if (filter.complex_signal)
        return std::make_unique<cpu_engine<gr_complex, gr_complexd>>(filter);
    return std::make_unique<cpu_engine<float, double>>(filter);
}

} // namespace gr::cudsp::iir
