// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/arithmetic.h>

#include "elementwise/blocks/base.h"
#include "engine/oscillator.h"
#include "stream/report.h"

#include <format>
#include <numbers>

namespace gr::cudsp {
namespace {

using namespace elementwise;

template <operation Op, class T>
using function_of =
    std::conditional_t<Op == operation::add, add<portable_t<T>>, multiply<portable_t<T>>>;

template <operation Op, class T>
std::string name_of(const std::string& suffix, const std::string& prefix = "")
{
    return stream::typed_name<T, T>((Op == operation::add ? "add" : "multiply") + suffix,
                                    prefix);
}

/// `Given` is how the setter takes a value.
template <class Interface, class Value, class Given = Value>
class const_impl final : public adjustable<Interface, Value>
{
public:
    using const_impl::adjustable::adjustable;

    void set_k(Given k) override { this->d_value.set(k); }
    Value k() const override { return this->d_value.get(); }
};

class demod_impl final : public adjustable<quadrature_demod_cf, float>
{
public:
    using adjustable::adjustable;

    void set_gain(float gain) override { d_value.set(gain); }
    float gain() const override { return d_value.get(); }
};

class rotator_impl final : public adjustable<rotator_cc, double>
{
public:
    rotator_impl(double phase_inc, bool tags_updates, const placement& where)
        : adjustable(outline_of<gr_complex>(title, 1), phase_inc, plan, where),
          d_tags_updates(tags_updates)
    {
        message_port_register_in(pmt::mp("cmd"));
        set_msg_handler(pmt::mp("cmd"), [this](const pmt::pmt_t& message) {
            stream::or_warn(alias() + " ignores a message", [&] { obey(message); });
        });
    }

    void set_phase_inc(double phase_inc) override { d_value.set(phase_inc); }

private:
    static constexpr const char* title = "rotator_cc";

    static spec plan(double phase_inc)
    {
        arguments(title).finite("phase_inc", phase_inc);
        return {recipe<multiply<complex>, tone>{
            {}, {phase_of(phase_inc / (2 * std::numbers::pi_v<long double>))}}};
    }

    void obey(const pmt::pmt_t& message)
    {
        const auto entry = [&](const char* key) {
            return pmt::is_dict(message)
                       ? pmt::dict_ref(message, pmt::mp(key), pmt::PMT_NIL)
                       : pmt::PMT_NIL;
        };
        if (!pmt::is_number(entry("inc")))
            throw std::invalid_argument(
                "it is not a dictionary with a number for \"inc\"");
        const double phase_inc = pmt::to_double(entry("inc"));
        arguments(title).finite("inc", phase_inc);
        std::optional<uint64_t> offset;
        if (!pmt::is_null(entry("offset")))
            offset = pmt::to_uint64(entry("offset"));
        runner().before_output(offset, [this, phase_inc] {
            set_phase_inc(phase_inc);
            if (d_tags_updates)
                add_item_tag(0, nitems_written(0), pmt::mp("rot_phase_inc"),
                             pmt::from_float(static_cast<float>(phase_inc)));
        });
    }

    bool d_tags_updates;
};

} // namespace

template <operation Op, class T>
auto combine_blk<Op, T>::make(int vlen, const placement& where) -> sptr
{
    return make_plain<combine_blk>(name_of<Op, T>(""),
                                   recipe<function_of<Op, T>, other_inputs>{}, vlen,
                                   where, {1, stream::tuning::max_ports});
}

template <operation Op, class T>
auto const_blk<Op, T>::make(T k, int vlen, const placement& where) -> sptr
{
    const auto shape = outline_of<T>(name_of<Op, T>("_const"), vlen);
    const auto plan = [width = shape.vlen](T value) {
        return spec{
            recipe<function_of<Op, T>, constant<portable_t<T>>>{{}, {to_portable(value)}},
            width};
    };
    return gnuradio::make_block_sptr<const_impl<const_blk, T>>(shape, k, plan, where);
}

template <operation Op, class T>
auto const_v_blk<Op, T>::make(const std::vector<T>& k, const placement& where) -> sptr
{
    using values = std::vector<T>;
    const auto shape = outline_of<T>(name_of<Op, T>("_const", "v"),
                                     static_cast<int64_t>(k.size()), {}, "k's length");
    const auto plan = [shape](const values& given) {
        if (given.size() != shape.vlen)
            arguments(shape.name)
                .refuse("k", std::format("must keep its length of {}", shape.vlen));
        recipe<function_of<Op, T>, constants<portable_t<T>>> what;
        for (const T value : given)
            what.operand.values.push_back(to_portable(value));
        return spec{std::move(what), shape.vlen};
    };
    return gnuradio::make_block_sptr<const_impl<const_v_blk, values, const values&>>(
        shape, k, plan, where);
}

template <complex_function Function>
auto complex_blk<Function>::make(int vlen, const placement& where) -> sptr
{
    const auto block_of = [&](const char* name, auto what, port_counts ports = {}) {
        return make_plain<complex_blk>(name, what, vlen, where, ports);
    };
    using parts = recipe<part, output_number>;
    if constexpr (Function == complex_function::conjugate)
        return block_of("conjugate_cc", recipe<conjugate>{});
    if constexpr (Function == complex_function::multiply_conjugate)
        return block_of("multiply_conjugate_cc",
                        recipe<multiply_conjugate, other_inputs>{}, {2, 2});
    if constexpr (Function == complex_function::magnitude)
        return block_of("complex_to_mag", recipe<magnitude>{});
    if constexpr (Function == complex_function::power)
        return block_of("complex_to_mag_squared", recipe<power>{});
    if constexpr (Function == complex_function::angle)
        return block_of("complex_to_arg", recipe<angle>{});
    if constexpr (Function == complex_function::real)
        return block_of("complex_to_real", parts{});
    if constexpr (Function == complex_function::imaginary)
        return block_of("complex_to_imag", parts{{}, {1}});
    if constexpr (Function == complex_function::split)
        return block_of("complex_to_float", parts{}, {1, 1, 2});
    if constexpr (Function == complex_function::join)
        return block_of("float_to_complex", recipe<join, other_inputs>{}, {1, 2});
}

nlog10_ff::sptr nlog10_ff::make(float n, int vlen, float k, const placement& where)
{
    return make_plain<nlog10_ff>(
        "nlog10_ff", recipe<logarithm>{{{}, static_cast<float>(n * std::log10(2.0)), k}},
        vlen, where);
}

rotator_cc::sptr
rotator_cc::make(double phase_inc, bool tag_inc_updates, const placement& where)
{
    return gnuradio::make_block_sptr<rotator_impl>(phase_inc, tag_inc_updates, where);
}

quadrature_demod_cf::sptr
quadrature_demod_cf::make(float gain, int vlen, const placement& where)
{
    const auto shape = outline_of<gr_complex, float>("quadrature_demod_cf", vlen);
    const auto plan = [width = shape.vlen](float value) {
        return spec{recipe<demodulate, previous_item>{{{}, value}}, width};
    };
    return gnuradio::make_block_sptr<demod_impl>(shape, gain, plan, where);
}

#define CUDSP_INSTANTIATE(T)                                                             \
    template class combine_blk<operation::add, T>;                                       \
    template class combine_blk<operation::multiply, T>;                                  \
    template class const_blk<operation::add, T>;                                         \
    template class const_blk<operation::multiply, T>;                                    \
    template class const_v_blk<operation::add, T>;                                       \
    template class const_v_blk<operation::multiply, T>

CUDSP_INSTANTIATE(gr_complex);
CUDSP_INSTANTIATE(float);
CUDSP_INSTANTIATE(int32_t);
CUDSP_INSTANTIATE(int16_t);
template class const_blk<operation::add, uint8_t>;
template class const_v_blk<operation::add, uint8_t>;

template class complex_blk<complex_function::conjugate>;
template class complex_blk<complex_function::multiply_conjugate>;
template class complex_blk<complex_function::magnitude>;
template class complex_blk<complex_function::power>;
template class complex_blk<complex_function::angle>;
template class complex_blk<complex_function::real>;
template class complex_blk<complex_function::imaginary>;
template class complex_blk<complex_function::split>;
template class complex_blk<complex_function::join>;

} // namespace gr::cudsp
