// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/divisor.h"
#include "engine/history.h"
#include "engine/numbers.h"

#include <utility>

namespace gr::cudsp {

/// What a sample is added as. Unsigned integers wrap.
template <class T, bool = std::is_integral_v<T>>
struct part_of {
    using type = T;
};
template <class T>
struct part_of<T, true> : std::make_unsigned<T> {};
template <class Real>
struct part_of<complex_of<Real>, false> {
    using type = Real;
};

#ifdef __CUDACC__
constexpr size_t least_vector_bytes = SIZE_MAX;
#else
constexpr size_t least_vector_bytes = 8;
#endif

/// Neighbouring elements, which a CPU's task takes together in a vector register.
template <class T,
          int Lanes,
          bool Vector = (Lanes > 1 || sizeof(T) >= least_vector_bytes)>
struct pack {
    using part = part_of<T>::type;
    using vector
        [[gnu::vector_size(Lanes * sizeof(T)), gnu::aligned(1), gnu::may_alias]] = part;
    vector parts;

    static pack read(const T* from) { return {*reinterpret_cast<const vector*>(from)}; }

    /// From `element(lane)`.
    template <class Element>
    static pack made(Element element)
    {
        T all[Lanes];
        for (int lane = 0; lane < Lanes; ++lane)
            all[lane] = element(lane);
        return read(all);
    }

    T operator[](int lane) const
    {
        if constexpr (std::is_arithmetic_v<T>)
            return static_cast<T>(parts[lane]);
        else
            return {parts[2 * lane], parts[2 * lane + 1]};
    }

    template <class To>
    void write(To* to) const
    {
        if constexpr (std::is_same_v<To, T>)
            *reinterpret_cast<vector*>(to) = parts;
        else
            for (int lane = 0; lane < Lanes; ++lane)
                to[lane] = static_cast<To>((*this)[lane]);
    }

    pack operator+(const pack& other) const { return {parts + other.parts}; }

    template <class Scale>
    pack operator*(Scale scale) const
    {
        if constexpr (std::is_arithmetic_v<Scale>) {
            return {parts * static_cast<part>(scale)};
        } else {
            return [&]<int... I>(std::integer_sequence<int, I...>) {
                const vector swapped{parts[I ^ 1]...};
                const vector signs{(I % 2 == 0 ? -scale.y : scale.y)...};
                return pack{parts * scale.x + swapped * signs};
            }(std::make_integer_sequence<int, 2 * Lanes>{});
        }
    }

    template <class Tap>
    pack plus_product(const pack& other, Tap tap) const
    {
        return *this + other * tap;
    }
};

template <class T>
struct pack<T, 1, false> {
    T only;

    CUDSP_PORTABLE static pack read(const T* from) { return {*from}; }

    template <class Element>
    CUDSP_PORTABLE static pack made(Element element)
    {
        return {element(0)};
    }

    CUDSP_PORTABLE T operator[](int /*lane*/) const { return only; }

    template <class To>
    CUDSP_PORTABLE void write(To* to) const
    {
        *to = static_cast<To>(only);
    }

    CUDSP_PORTABLE pack operator+(pack other) const { return {plus(only, other.only)}; }
    CUDSP_PORTABLE pack operator*(T scale) const { return {times(only, scale)}; }

    /// In the order that fuses each product with a sum.
    template <class Tap>
    CUDSP_PORTABLE pack plus_product(pack other, Tap tap) const
    {
        const T sample = other.only;
        if constexpr (std::is_arithmetic_v<Tap>)
            return {only + sample * tap};
        else
            return {only + sample * tap.x + T{-sample.y, sample.x} * tap.y};
    }
};

/// Calls `use` with a function that reads packs at offsets from `origin`, which are from
/// `least` to `most`. It checks no bounds if they all fall within the batch.
template <class T, int Lanes, class Use>
CUDSP_PORTABLE void
with_packs(const signal_view& in, int64_t origin, int least, int most, Use use)
{
    using values = pack<T, Lanes>;
    if (origin + least >= 0 && origin + most + Lanes <= in.count) {
        const T* from = in.now.channel<const T>(0) + origin;
        return use([from](int offset) { return values::read(from + offset); });
    }
    use([&in, origin](int offset) {
        const int64_t first = origin + offset;
        const int64_t end = first + Lanes;
        if (Lanes > 1 && (first < 0 ? first >= -in.past && end <= 0 : end <= in.count))
            return values::read((first < 0 ? in.past_end : in.now).channel<const T>(0) +
                                first);
        return values::made([&](int lane) { return in.at<T>(first + lane); });
    });
}

/// How tasks share out items of `width` elements. `Width` is that too, if it is known. A
/// row's last pack overlaps the one before, so the width need not be a multiple.
template <int Lanes, int Width = 0>
class tasks_across
{
public:
    static constexpr int lanes = Lanes;

    explicit tasks_across(size_t width)
        : d_width(static_cast<int>(width)), d_packs(ceil_div<size_t>(width, Lanes))
    {}

    CUDSP_PORTABLE int width() const { return Width > 0 ? Width : d_width; }
    size_t tasks_for(size_t rows) const { return rows * d_packs.value(); }

    /// The task's row, and its first element.
    CUDSP_PORTABLE divisor::result place(uint32_t task) const
    {
        if constexpr (Width == Lanes)
            return {task, 0};
        const auto [row, index] = d_packs.divide(task);
        return {row, element_of(index)};
    }

    /// The same, where there is only one row.
    CUDSP_PORTABLE uint32_t element_of(uint32_t task) const
    {
        return Lanes == 1 ? task : within<uint32_t>(task * Lanes, 0, d_width - Lanes);
    }

private:
    int d_width;
    divisor d_packs;
};

/// Calls `use` with the quickest sharing for a back end: by the widest vectors that fit.
template <class Backend, class T, size_t Bytes = Backend::vector_bytes, class Use>
void with_tasks_across(size_t width, Use use)
{
    if constexpr (constexpr int lanes = Bytes / sizeof(T); lanes > 1) {
        if (width >= lanes)
            return use(tasks_across<lanes>(width));
        if (width == 1)
            return use(tasks_across<1, 1>(width));
        with_tasks_across<Backend, T, Bytes / 2>(width, use);
    } else {
        use(tasks_across<1>(width));
    }
}

} // namespace gr::cudsp
