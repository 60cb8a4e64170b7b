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
        CPPUNIT_ASSERT(part.fft_size == 0 || part.overlap() < part.fft_size);
        first += part.taps;
    }
    return first;
}

fir::spec shape(size_t taps, size_t decimation, size_t partition)
{
    return {false, false, std::vector<float>(taps), decimation, partition};
}

void check_every_tap_counts_once(const fir::spec& filter, const fir::profile& machine)
{
    const auto plan = fir::make_plan(filter, machine);
    ASSERT_EQUAL(filter.tap_count(), end_of(plan.whole, 0));
    for (auto rung = plan.ladder.begin(); rung != plan.ladder.end(); ++rung) {
        size_t end = end_of(rung->head, 0);
        CPPUNIT_ASSERT(rung->reach * filter.decimation <= end);
        for (auto later = rung; later != plan.ladder.end(); ++later)
            end = end_of(later->tail, end);
        ASSERT_EQUAL(filter.tap_count(), end);
    }
}

} // namespace

TEST(plan, every_tap_counts_once_on_every_rung)
{
    for (const size_t taps : {1, 50, 4096, 44100, 1 << 20, (1 << 22) + 1, 1 << 24})
        for (const size_t decimation : {1, 7, 100000})
            for (const size_t partition : {0, 1, 256, 1000, 1 << 24})
                for (const auto& machine : {fir::gpu_profile(), fir::cpu_profile()})
                    check_every_tap_counts_once(shape(taps, decimation, partition),
                                                machine);
}

TEST(plan, a_partition_costs_a_short_head)
{
    const auto plan = fir::make_plan(shape(1 << 20, 1, 256), fir::gpu_profile());
    CPPUNIT_ASSERT(plan.ladder.front().reach >= 256);
    CPPUNIT_ASSERT(end_of(plan.ladder.front().head, 0) <= 4096);
}
