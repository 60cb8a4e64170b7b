// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver.h"
#include "iir/fade.h"
#include "iir/plan.h"
#include "suite.h"

#include <gnuradio/filter/iir_filter.h>

#include <numbers>

using namespace gr::cudsp;
using namespace gr::cudsp::test;

namespace {

/// The real polynomial in 1/z with these roots.
test::signal expand(const test::signal& roots)
{
    test::signal product{1};
    for (const exact root : roots) {
        product.push_back(0);
        for (size_t i = product.size() - 1; i > 0; --i)
            product[i] -= root * product[i - 1];
    }
    for (exact& tap : product)
        tap = tap.real();
    return product;
}

iir::direct_spec with_roots(const test::signal& zeros, const test::signal& poles)
{
    return {false, expand(zeros), expand(poles)};
}

/// The cut-off is relative to Nyquist. Poles k and order - 1 - k are a pair.
test::signal butterworth_poles(int order, double cutoff)
{
    test::signal poles;
    for (int k = 0; k < order; ++k) {
        const exact s = std::polar(std::tan(std::numbers::pi * cutoff / 2),
                                   std::numbers::pi * (2 * k + order + 1) / (2 * order));
        poles.push_back((1.0 + s) / (1.0 - s));
    }
    return poles;
}

/// Unscaled.
iir::direct_spec butterworth(int order, double cutoff, bool high_pass = false)
{
    return with_roots(test::signal(order, high_pass ? 1 : -1),
                      butterworth_poles(order, cutoff));
}

/// 1 + gain / z^lag.
test::signal echo(size_t lag, exact gain)
{
    test::signal taps(lag + 1);
    taps.front() = 1;
    taps.back() = gain;
    return taps;
}

/// The same response, moved along the frequency axis.
iir::direct_spec turned(iir::direct_spec filter, double angle)
{
    for (auto* taps : {&filter.b, &filter.a})
        for (size_t k = 0; k < taps->size(); ++k)
            (*taps)[k] *= std::polar(1.0, angle * static_cast<double>(k));
    filter.complex_signal = true;
    return filter;
}

/// Three stages, each a sum of four samples.
const iir::direct_spec cic{
    false, {1, 0, 0, 0, -3, 0, 0, 0, 3, 0, 0, 0, -1}, {1, -3, 3, -1}};

test::signal stock_output(const iir::direct_spec& filter, const test::signal& input)
{
    gr::filter::kernel::iir_filter<gr_complex, gr_complex, gr_complexd, gr_complexd>
        stock(filter.b, filter.a, false);
    test::signal output;
    for (const exact sample : input)
        output.emplace_back(stock.filter(gr_complex(sample)));
    return output;
}

/// The target is the stock block's error plus 3 dB.
void check(const std::string& what, iir::direct_spec filter, size_t samples = 20011)
{
    for (const bool complex : {false, true}) {
        if (filter.complex_signal && !complex)
            continue;
        filter.complex_signal = complex;
        const auto input = noise(samples, complex);
        const auto reference = recurse(input, filter.b, filter.a);
        driver stream(make_engine(filter), floats(complex));
        assert_close(what, stream.feed(input, random_batches(samples)), reference,
                     error_db(stock_output(filter, input), reference) + 3);
    }
}

/// A Butterworth low-pass of even order, with a gain of 1.
std::vector<iir::biquad> sections_of(int order, double cutoff)
{
    std::vector<iir::biquad> sections;
    for (const exact pole : slice(butterworth_poles(order, cutoff), 0, order / 2)) {
        const double gain = norm(1.0 - pole) / 4;
        sections.push_back({{gain, 2 * gain, gain}, {1, -2 * pole.real(), norm(pole)}});
    }
    return sections;
}

/// Filters channels that lie side by side.
test::signal
through(const std::vector<iir::biquad>& sections, test::signal values, size_t channels)
{
    for (const auto& [b, a] : sections)
        for (size_t channel = 0; channel < channels; ++channel) {
            test::signal own;
            for (size_t at = channel; at < values.size(); at += channels)
                own.push_back(values[at]);
            own = recurse(own, {b.begin(), b.end()}, {a.begin(), a.end()});
            for (size_t i = 0; i < own.size(); ++i)
                values[channel + i * channels] = own[i];
        }
    return values;
}

driver bank_driver(const std::vector<iir::biquad>& sections, size_t channels)
{
    return {make_engine(iir::bank_of(channels, sections)), element::real, channels};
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
        for (const bool high_pass : {false, true}) {
            const auto name =
                "order " + std::to_string(order) + " at " + std::to_string(cutoff);
            check(name, butterworth(order, cutoff, high_pass));
            check("turned, " + name, turned(butterworth(order, cutoff, high_pass), 0.7));
        }
}

TEST(iir, awkward_poles)
{
    const exact ringing = std::polar(1 - 1e-6, 0.3);
    check("resonator", with_roots({}, {ringing, conj(ringing)}));
    check("oscillator", {false, {1}, {1, -1.25, 1}});
    check("integrator", with_roots({}, {1}));
    check("double integrator", with_roots({}, {1, 1}));
    check("fourfold integrator", with_roots({}, {1, 1, 1, 1}));
    check("double pole", with_roots({}, {1 - 1e-4, 1 - 1e-4}));
    check("eightfold pole", with_roots({}, test::signal(8, 0.5)));
    check("real poles", with_roots({0.2}, {0.999, -0.9, 0.1}));
    check("unstable", with_roots({}, {1.002}));
    check("complex, unstable", turned(with_roots({0.5}, {1.002, 0.3}), 2));
}

TEST(iir, zeros_that_cancel_lasting_poles)
{
    check("moving sum", {false, echo(1000, -1), {1, -1}});
    check("CIC", cic);
    for (const int stages : {3, 6, 12, 20}) { // One more pole leaves a remainder.
        test::signal poles{0.5};
        for (int k = 0; k < stages; ++k)
            poles.push_back(turn_by(k, stages));
        auto filter = with_roots({}, poles);
        filter.b = echo(2 * stages, -1);
        check("comb over " + std::to_string(stages), filter);
    }
    check("sliding DFT", {true, echo(8, -1), {1, {0, -1}}});
    check("hidden and unstable", with_roots({2}, {2}), 40);
}

TEST(iir, an_unstable_filter_rests_until_it_is_disturbed)
{
    test::signal input(100'000);
    input[input.size() - 20] = 1;
    const auto filter = with_roots({}, {2, -3, 0.5});
    assert_close("late impulse",
                 driver(make_engine(filter), element::real).feed(input, {input.size()}),
                 recurse(input, filter.b, filter.a), -140);
}

TEST(iir, combs_and_high_orders)
{
    for (const size_t lag : {2, 17, 64, 65, 500, 3000})
        check("comb " + std::to_string(lag), {false, {1}, echo(lag, -0.9)});
    check("lossless comb", {false, {1}, echo(64, 1)}, 200'000);
    check("all-pass", {false, echo(300, 2), echo(300, 0.5)});
    check("turned comb", turned({false, {1}, echo(100, -0.9)}, 1));
    for (const size_t order : {40, 200}) {
        test::signal a(order + 1, -0.8 / static_cast<double>(order));
        a[0] = 1;
        check("dense", {false, {1, 2}, a}, 3000);
        check("dense, turned", turned({false, {1, 2}, a}, 1), 3000);
    }
}

TEST(iir, either_list_may_be_short)
{
    check("no feedback", {false, {1, 2, 3}, {1}});
    check("zero feedback", {false, {1}, {1, 0, 0}});
    check("delay", {false, {0, 0, 0, 2, 0}, {1, 0.5}});
    check("complex delay", {true, {0, {0, 2}}, {1, 0.5}});
    check("long forward", {false, test::signal(100, 0.3), {1, 0.5}});
    check("no forward", {false, {}, {1, 0.5}});
}

TEST(iir, without_feedback_a_nan_passes)
{
    for (const size_t count : {3, 100})
        for (const exact tap : {exact(0.5), exact(0.5, 1)}) {
            test::signal input(1000, 1);
            input[10] = NAN;
            const iir::direct_spec filter{true, test::signal(count, tap), {1, 0}};
            const auto output =
                driver(make_engine(filter), element::complex).feed(input, {50});
            for (size_t i = 0; i < output.size(); ++i)
                ASSERT_EQUAL(i >= 10 && i < 10 + count, std::isnan(output[i].real()));
        }
}

TEST(iir, a_batch_with_several_runs_a_thread)
{
    for (const double pole : {0.4, 0.998, 0.9999}) {
        const iir::direct_spec filter{false, {0.01}, {1, -pole, 1e-5}};
        const auto input = noise((1 << 22) + 5000, false);
        driver stream(make_engine(filter), element::real);
        assert_close("long", stream.feed(input, {(1 << 22) + 77}),
                     recurse(input, filter.b, filter.a), -149);
    }
}

TEST(iir, any_number_of_channels)
{
    for (const double cutoff : {0.3, 0.002})
        for (const size_t channels : {1, 2, 3, 10, 16, 17, 32, 100, 70'000}) {
            const auto sections = sections_of(4, cutoff);
            const size_t items = std::max<size_t>(300'000 / channels, 3);
            const auto input = noise(items * channels, false);
            assert_close(
                std::to_string(channels) + " channels",
                bank_driver(sections, channels).feed(input, {1, items * 2 / 3, 33}),
                through(sections, input, channels), -149);
        }
}

TEST(iir, sixty_four_sections_in_any_order)
{
    for (const double cutoff : {0.3, 0.004}) {
        // The reference rounds between sections, so it needs a good order.
        const auto by_q = sections_of(128, cutoff);
        std::vector<iir::biquad> mixed(by_q.size());
        for (size_t i = 0; i < by_q.size(); ++i)
            mixed[i] = by_q[i * 25 % by_q.size()];
        const auto input = noise(30'000, false);
        assert_close("order 128", bank_driver(by_q, 1).feed(input, {20'000}),
                     through(mixed, input, 1), -149);
    }
}

TEST(iir, new_sections_wait_until_they_have_settled)
{
    // So many channels that less of the past is kept than the new filter remembers.
    constexpr size_t channels = 2048;
    constexpr size_t before = 2 * iir::kept_floats / channels;
    auto stream = bank_driver(sections_of(2, 0.5), channels);
    stream.feed(test::signal(before * channels, 1), {before});
    stream.replace(make_engine(iir::bank_of(channels, sections_of(2, 0.005))));
    for (const exact value : stream.feed(test::signal(1500 * channels, 1), {700, 3}))
        CPPUNIT_ASSERT_DOUBLES_EQUAL(1, value.real(), 1e-4);
}

TEST(iir, a_single_pole_hands_its_state_over)
{
    driver stream(make_engine(iir::single_pole(2, 0.5)), element::complex);
    stream.feed({{8, 4}}, {1});
    stream.replace(make_engine(iir::single_pole(2, 0.25)));
    CPPUNIT_ASSERT(stream.feed({0}, {1}) == test::signal{exact(3, 1.5)});
}

TEST(iir, new_taps_start_from_rest_whatever_ran_before)
{
    const std::vector filters{butterworth(2, 0.1),
                              butterworth(2, 0.2),
                              butterworth(9, 0.1),
                              cic,
                              turned(butterworth(3, 0.1), 1),
                              butterworth(1, 0.5)};
    std::optional<driver> stream;
    for (auto filter : filters) {
        filter.complex_signal = true;
        if (stream)
            stream->replace(make_engine(filter));
        else
            stream.emplace(make_engine(filter), element::complex);
        const auto input = noise(100, true);
        assert_close("new taps", stream->feed(input, {100}),
                     recurse(input, filter.b, filter.a));
    }
}

TEST(iir, the_same_batches_give_the_same_bits)
{
    const auto input = noise(50000, false);
    const auto run = [&] {
        return driver(make_engine(butterworth(6, 0.02)), element::real)
            .feed(input, {30000, 777});
    };
    CPPUNIT_ASSERT(run() == run());
}

TEST(iir, ordinary_filters_are_one_cascade)
{
    for (int order = 1; order <= 32; ++order)
        for (const auto& filter :
             {butterworth(order, 0.4), {false, {1}, echo(order, -1)}}) {
            const auto plan = iir::make_plan(filter);
            CPPUNIT_ASSERT(!plan.forward_first);
            ASSERT_EQUAL((order + 1) / 2, plan.sections.size());
        }
    for (const int order : {7, 8, 11}) { // Rounding spreads these zeros into a ring.
        auto filter = butterworth(order, 0.4);
        for (exact& tap : filter.b)
            tap *= 0.9727;
        CPPUNIT_ASSERT(!iir::make_plan(filter).forward_first);
    }
    CPPUNIT_ASSERT(!iir::make_plan(with_roots({}, test::signal(5, 1))).sections.empty());
    CPPUNIT_ASSERT(iir::make_plan(cic).sections.empty());
    ASSERT_EQUAL(1U, iir::divided_out(cic).a.size());
}
