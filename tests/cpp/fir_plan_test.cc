// SPDX-License-Identifier: GPL-3.0-or-later
#include "fir/plan.h"
#include "suite.h"

using namespace gr::cudsp;

namespace {

/// Asserts that the stages follow each other from `first`, and returns where they end.
size_t end_of(const fir::stages& parts, size_t first)
{
    for (const auto& part : parts) {
        ASSERT_EQUAL(first, part.first_tap);
        CPPUNIT_ASSERT(part.how != fir::method::overlap_save ||
                       part.overlap() < part.fft_size);
        first += part.taps;
    }
    return first;
}

fir::spec shape(size_t taps, size_t interpolation = 1, size_t decimation = 1)
{
    fir::spec filter;
    filter.in = filter.out = fir::sample::complex;
    filter.set_taps(std::vector<float>(taps));
    filter.interpolation = interpolation;
    filter.decimation = decimation;
    return filter;
}

void check_every_tap_counts_once(const fir::spec& filter, const fir::profile& machine)
{
    const auto plan = fir::make_plan(filter, machine);
    if (filter.partition == 0 || plan.ladder.empty() || !plan.whole.empty())
        ASSERT_EQUAL(filter.branch_length(), end_of(plan.whole, 0));
    for (auto rung = plan.ladder.begin(); rung != plan.ladder.end(); ++rung) {
        size_t end =
            rung->head.empty() ? rung->tail.front().first_tap : end_of(rung->head, 0);
        CPPUNIT_ASSERT(rung->reach * filter.decimation <= end * filter.interpolation);
        for (auto later = rung; later != plan.ladder.end(); ++later)
            end = end_of(later->tail, end);
        ASSERT_EQUAL(filter.branch_length(), end);
    }
}

fir::method gpu_method(const fir::spec& filter)
{
    return fir::make_plan(filter, fir::gpu_profile()).whole.front().how;
}

} // namespace

TEST(plan, every_tap_counts_once_on_every_rung)
{
    for (const size_t taps : {1, 50, 4096, 44100, 1 << 20, (1 << 22) + 1, 1 << 24}) {
        auto filter = shape(taps);
        for (const size_t interpolation : {1, 3, 1009})
            for (const size_t decimation : {1, 7, 100000})
                for (const size_t partition : {0, 1, 256, 1000, 1 << 24}) {
                    filter.interpolation = interpolation;
                    filter.decimation = decimation;
                    filter.partition = partition;
                    check_every_tap_counts_once(filter, fir::gpu_profile());
                    check_every_tap_counts_once(filter, fir::cpu_profile());
                }
    }
}

TEST(plan, a_partition_costs_a_short_head)
{
    auto filter = shape(1 << 20);
    filter.partition = 256;
    const auto plan = fir::make_plan(filter, fir::gpu_profile());
    CPPUNIT_ASSERT(plan.ladder.front().reach >= 256);
    CPPUNIT_ASSERT(end_of(plan.ladder.front().head, 0) <= 4096);
}

TEST(plan, a_large_matrix_keeps_its_spectra_small)
{
    auto filter = shape(48000);
    filter.inputs = filter.outputs = 17;
    filter.paths.resize(filter.inputs * filter.outputs, filter.paths.front());
    ASSERT_EQUAL(1 << 16,
                 fir::make_plan(filter, fir::gpu_profile()).whole.front().fft_size);
}

TEST(plan, each_method_has_its_place)
{
    CPPUNIT_ASSERT(gpu_method(shape(16)) == fir::method::polyphase);
    CPPUNIT_ASSERT(gpu_method(shape(99, 3, 2)) == fir::method::polyphase);
    CPPUNIT_ASSERT(gpu_method(shape(1024)) == fir::method::overlap_save);
    CPPUNIT_ASSERT(gpu_method(shape(100, 1, 5000)) == fir::method::direct);
    CPPUNIT_ASSERT(gpu_method(shape(5292, 147, 160)) == fir::method::direct);
}
