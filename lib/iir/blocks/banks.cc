// SPDX-License-Identifier: GPL-3.0-or-later
// The blocks that filter each element of a vector.
#include <gnuradio/cudsp/iir.h>

#include "engine/arguments.h"
#include "iir/spec.h"
#include "stream/ports.h"
#include "stream/report.h"
#include "stream/runner.h"

#include <format>

namespace gr::cudsp {
namespace {

constexpr int max_single_pole_vlen = 1 << 24;

template <class Interface, class Sample>
class bank : public Interface
{
protected:
    bank(const std::string& stem, int vlen, int max_vlen, const placement& where)
        : bank(stream::typed_name<Sample, Sample>(stem), where, vlen, max_vlen)
    {}

    /// The parts of a complex sample are filtered apart.
    size_t channels() const
    {
        return this->input_signature()->sizeof_stream_item(0) / sizeof(float);
    }

private:
    bank(const std::string& name, const placement& where, int vlen, int max_vlen)
        : Interface(
              name, port(name, vlen, max_vlen), port(name, vlen, max_vlen), {}, where)
    {}

    static io_signature::sptr port(const std::string& name, int vlen, int max_vlen)
    {
        return stream::ports<Sample>(1,
                                     arguments(name).in_range("vlen", vlen, 1, max_vlen));
    }
};

std::vector<iir::biquad> checked(const arguments& check, const sos_filter_ff::rows& sos)
{
    check.in_range("sos's number of sections", static_cast<int64_t>(sos.size()), 1,
                   iir::max_sections);
    std::vector<iir::biquad> sections;
    for (const auto& row : sos) {
        const auto name = std::format("sos[{}]", sections.size());
        if (row.size() != 6)
            check.refuse(name,
                         std::format("must hold six values (b0 b1 b2 a0 a1 a2), not {}",
                                     row.size()));
        check.coefficients(name, row, 6, 6);
        const long double a0 = row[3];
        if (a0 == 0)
            check.refuse(name + "[3]", "is a0, and must not be 0");
        for (const double value : row)
            if (!std::isfinite(value / row[3]))
                check.refuse(name, "overflows when it is divided by a0");
        sections.push_back(
            {{row[0] / a0, row[1] / a0, row[2] / a0}, {1, row[4] / a0, row[5] / a0}});
    }
    return sections;
}

/// Empty if every section is stable.
std::string doubt_about(const sos_filter_ff::rows& sos)
{
    for (size_t i = 0; i < sos.size(); ++i)
        if (iir::has_root_outside({sos[i].begin() + 3, sos[i].end()}).value_or(false))
            return std::format(
                "sos[{}] is unstable. A row is b0 b1 b2 a0 a1 a2, in scipy's sign "
                "convention: the feedback terms are subtracted",
                i);
    return "";
}

template <class Sample>
class sos_impl final : public bank<sos_filter_blk<Sample>, Sample>
{
public:
    using rows = sos_filter_blk<Sample>::rows;

    sos_impl(const rows& sos, int vlen, const placement& where)
        : sos_impl::bank("sos_filter", vlen, iir::max_vlen, where)
    {
        set_sos(sos);
    }

    void set_sos(const rows& sos) override
    {
        const auto sections = checked(arguments(this->name()), sos);
        const std::scoped_lock lock(d_mutex);
        if (sos == d_sos)
            return;
        this->runner().set_spec(iir::bank_of(this->channels(), sections));
        d_sos = sos;
        d_doubts.report(this->name(), doubt_about(sos));
    }

    rows sos() const override
    {
        const std::scoped_lock lock(d_mutex);
        return d_sos;
    }

private:
    mutable std::mutex d_mutex;
    rows d_sos;
    stream::warner d_doubts;
};

template <class Sample>
class single_pole_impl final : public bank<single_pole_iir_filter_blk<Sample>, Sample>
{
public:
    single_pole_impl(double alpha, int vlen, const placement& where)
        : single_pole_impl::bank(
              "single_pole_iir_filter", vlen, max_single_pole_vlen, where)
    {
        set_taps(alpha);
    }

    void set_taps(double alpha) override
    {
        if (!(alpha >= 0 && alpha <= 1)) // Stock throws this type here.
            throw std::out_of_range(std::format("{}: alpha must be from 0 to 1, not {}",
                                                this->name(), alpha));
        this->runner().set_spec(iir::single_pole(this->channels(), alpha));
    }
};

} // namespace

template <class Sample>
auto sos_filter_blk<Sample>::make(const rows& sos, int vlen, const placement& where)
    -> sptr
{
    return gnuradio::make_block_sptr<sos_impl<Sample>>(sos, vlen, where);
}

template <class Sample>
auto single_pole_iir_filter_blk<Sample>::make(double alpha,
                                              int vlen,
                                              const placement& where) -> sptr
{
    return gnuradio::make_block_sptr<single_pole_impl<Sample>>(alpha, vlen, where);
}

template class sos_filter_blk<float>;
template class sos_filter_blk<gr_complex>;
template class single_pole_iir_filter_blk<float>;
template class single_pole_iir_filter_blk<gr_complex>;

} // namespace gr::cudsp
