// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "iir/plan.h"
#include "suite.h"

#include <gnuradio/filter/iir_filter.h>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

/// The coefficients, after the leading 1, of the polynomial with these roots.
std::vector<double> expand(const test::signal& roots)
{
    test::signal product{1};
    for (const exact root : roots) {
        product.push_back(0);
        for (size_t i = product.size() - 1; i > 0; --i)
            product[i] -= root * product[i - 1];
    }
    std::vector<double> result;
    for (size_t i = 1; i < product.size(); ++i)
        result.push_back(product[i].real());
    return result;
}

iir::spec with_roots(const test::signal& zeros, const test::signal& poles)
{
    iir::spec filter{false, expand(zeros), expand(poles)};
    filter.forward.insert(filter.forward.begin(), 1);
    for (double& tap : filter.feedback)
        tap = -tap;
    return filter;
}

/// Unscaled. The cut-off is relative to Nyquist.
iir::spec butterworth(int order, double cutoff, bool high_pass = false)
{
    test::signal poles;
    for (int k = 0; k < order; ++k) {
        const exact s = std::polar(std::tan(M_PI * cutoff / 2),
                                   M_PI * (2 * k + order + 1) / (2 * order));
        poles.push_back((1.0 + s) / (1.0 - s));
    }
    return with_roots(test::signal(order, high_pass ? 1 : -1), poles);
}

iir::spec comb(size_t lag, double gain)
{
    iir::spec filter{false, {1}, std::vector<double>(lag)};
    filter.feedback.back() = gain;
    return filter;
}

test::signal stock_output(const iir::spec& filter, const test::signal& input)
{
    auto feedback = filter.feedback;
    feedback.insert(feedback.begin(), 1);
    gr::filter::kernel::iir_filter<gr_complex, gr_complex, double, gr_complexd> stock(
        filter.forward, feedback);
    test::signal output;
    for (const exact sample : input)
        output.emplace_back(stock.filter(gr_complex(sample)));
    return output;
}

/// The target is the stock block's error plus 3 dB.
void check(const std::string& what, iir::spec filter, size_t samples = 20011)
{
    for (const bool complex : {false, true}) {
        filter.complex_signal = complex;
        const auto input = noise(samples, complex);
        const auto reference = recurse(input, filter.forward, filter.feedback);
        driver stream(make_engine(filter), {complex});
        assert_close(what, stream.feed(input, random_batches(samples)), reference,
                     error_db(stock_output(filter, input), reference) + 3);
    }
}

} // namespace

TEST(iir, classic_designs)
{
    for (const auto& [order, cutoff] : {std::pair{1, 0.004},
                                        {2, 0.1},
                                        {2, 1e-4},
                                        {3, 0.9},
                                        {4, 0.02},
                                        {6, 0.02},
                                        {8, 0.01},
                                        {8, 0.2},
                                        {16, 0.2},
                                        {32, 0.5}})
        for (const bool high_pass : {false, true})
            check("order " + std::to_string(order) + " at " + std::to_string(cutoff),
                  butterworth(order, cutoff, high_pass));
}

TEST(iir, awkward_poles)
{
    const exact ringing = std::polar(1 - 1e-6, 0.3);
    check("resonator", with_roots({}, {ringing, conj(ringing)}));
    check("oscillator", {false, {1}, {1.25, -1}});
    check("integrator", with_roots({}, {1}));
    check("double integrator", with_roots({}, {1, 1}));
    check("double pole", with_roots({}, {1 - 1e-4, 1 - 1e-4}));
    check("eightfold pole", with_roots({}, test::signal(8, 0.5)));
    check("real poles", with_roots({0.2}, {0.999, -0.9, 0.1}));
    check("unstable", with_roots({}, {1.002}));
}

TEST(iir, combs_and_high_orders)
{
    for (const size_t lag : {2, 17, 32, 33, 500, 3000})
        check("comb " + std::to_string(lag), comb(lag, 0.9));
    check("dense", {false, {1, 2}, std::vector<double>(40, 0.02)}, 3000);
}

TEST(iir, either_list_may_be_short)
{
    check("no feedback", {false, {1, 2, 3}, {}});
    check("zero feedback", {false, {1}, {0, 0}});
    check("long forward", {false, std::vector<double>(100, 0.3), {0.5}});
    check("no forward", {false, {}, {0.5}});
}

TEST(iir, a_batch_with_several_tiles_a_warp)
{
    const iir::spec filter{false, {0.01}, {0.9999, -1e-5}};
    const auto input = noise((1 << 21) + 5000, false);
    driver stream(make_engine(filter), {false});
    assert_close("long", stream.feed(input, {(1 << 21) + 77}),
                 recurse(input, filter.forward, filter.feedback), -149);
}

TEST(iir, the_same_batches_give_the_same_bits)
{
    const auto input = noise(50000, false);
    const auto run = [&] {
        return driver(make_engine(butterworth(6, 0.05)), {false})
            .feed(input, {30000, 777});
    };
    CPPUNIT_ASSERT(run() == run());
}

TEST(iir, ordinary_filters_are_scanned)
{
    for (int order = 1; order <= 32; ++order) {
        const auto plan = iir::plan_scan(butterworth(order, 0.4));
        CPPUNIT_ASSERT(plan);
        ASSERT_EQUAL((order + 1) / 2, plan->sections.size());
        CPPUNIT_ASSERT(iir::plan_scan(comb(order, 1)));
    }
    CPPUNIT_ASSERT(iir::plan_scan(with_roots({}, test::signal(5, 1))));
    CPPUNIT_ASSERT(!iir::plan_scan(with_roots({}, {1.5})));
}
