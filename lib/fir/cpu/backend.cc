// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/cpu/overlap_save.h"
#include "fir/cpu/short_sums.h"
#include "fir/cpu/sums.h"

namespace gr::cudsp::fir {
namespace {

/// Beyond this size, measuring an FFT takes too long.
constexpr size_t longest_measured = 1 << 18;

std::unique_ptr<convolution> make_stage(const spec& plain, const stage& part)
{
    using namespace on_cpu;
    if (part.how != method::direct)
        return make_typed<overlap_save, gr_complex>(plain, part);
    return suits_short_sums(plain, part)
               ? make_typed<short_sum, complex_of<float>>(plain, part)
               : make_typed<direct_sum, gr_complex>(plain, part);
}

void apply(const pointwise& any, size_t channels, size_t count, native_queue /*queue*/)
{
    if (const auto* whole = std::get_if<rotate>(&any))
        return in_stretches(whole->turns, count,
                            [&](size_t first, tone_stretch part, size_t length) {
                                cpu::backend::for_each(
                                    rotate_by<tone_stretch>{whole->samples + first, part},
                                    length, nullptr);
                            });
    std::visit(
        [&](const auto& step) { cpu::backend::for_each(step, channels, count, nullptr); },
        any);
}

} // namespace

std::unique_ptr<engine> make_cpu_engine(const spec& filter)
{
    spec plain = filter.simplified();
    plain.call_size = std::max(plain.call_size, 8 * plain.branch_length());
    const auto layout = make_plan(plain, cpu_profile());
    backend means{host_memory(), apply,
                  [&](const stage& part) { return make_stage(plain, part); }};
    if (filter.partition == 0 && layout.whole.front().how == method::overlap_save) {
        const stage& bulk = layout.whole.front();
        means.grain = std::clamp<size_t>(
            (bulk.hop() - 1) * plain.interpolation / plain.decimation, 1, max_rate);
        if (bulk.fft_size <= longest_measured)
            filter.out == sample::complex
                ? cpu::transform::measure<gr_complex>(bulk.fft_size)
                : cpu::transform::measure<float>(bulk.fft_size);
    }
    return make_engine(filter, plain, layout, means);
}

} // namespace gr::cudsp::fir
