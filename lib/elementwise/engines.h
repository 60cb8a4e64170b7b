// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "elementwise/spec.h"
#include "engine/divisor.h"
#include "engine/oscillator.h"
#include "engine/stencil.h"

#include <algorithm>

namespace gr::cudsp::elementwise {

/// The pointwise step. `Second` is anything that can be indexed.
template <class Function, class Second>
struct step {
    Function function;
    const Function::in* in;
    Second second;
    Function::out* out;

    struct operands {
        Function::in first;
        std::decay_t<decltype(std::declval<Second>()[0])> second;
    };

    CUDSP_PORTABLE operands read(size_t /*channel*/, size_t i) const
    {
        return {in[i], second[i]};
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, operands values) const
    {
        if constexpr (std::is_same_v<Second, alone>)
            out[i] = function(values.first);
        else
            out[i] = function(values.first, values.second);
    }
};

/// Applies a function to whole items.
template <class Backend, class Function>
struct mapper {
    Function function;
    size_t width;

    template <class Second>
    void operator()(
        const void* in, Second second, void* out, size_t items, native_queue queue) const
    {
        Backend::for_each(
            step<Function, Second>{function, static_cast<const Function::in*>(in), second,
                                   static_cast<Function::out*>(out)},
            items * width, queue);
    }
};

// An engine for each kind of second operand.

template <class Backend, class Function, class Second>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map, Second second)
{
    return std::make_unique<function_engine>([=](const batch& work, native_queue queue) {
        map(work.inputs[0], second, work.outputs[0], work.produced, queue);
    });
}

template <class T>
struct repeating {
    const T* values;
    divisor count;

    CUDSP_PORTABLE T operator[](size_t i) const { return values[count.divide(i).rest]; }
};

template <class Backend, class Function, class T>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map,
                                   const constants<T>& table)
{
    using array = Backend::template array<T>;
    if constexpr (Backend::launches_cost) {
        return std::make_unique<function_engine>(
            [map, values = array(table.values)](const batch& work, native_queue queue) {
                map(work.inputs[0], repeating<T>{values.get(), divisor(map.width)},
                    work.outputs[0], work.produced, queue);
            },
            INT32_MAX / map.width);
    } else {
        // Stretches as long as a repeated table need no division, and so vectorise.
        const size_t stretch = ceil_div<size_t>(1024, map.width);
        std::vector<T> repeated;
        for (size_t item = 0; item < stretch; ++item)
            repeated.insert(repeated.end(), table.values.begin(), table.values.end());
        return std::make_unique<function_engine>(
            [map, stretch, values = array(repeated)](const batch& work,
                                                     native_queue queue) {
                const auto* in = static_cast<const Function::in*>(work.inputs[0]);
                auto* out = static_cast<Function::out*>(work.outputs[0]);
                for (size_t item = 0; item < work.produced; item += stretch)
                    map(in + item * map.width, values.get(), out + item * map.width,
                        std::min(stretch, work.produced - item), queue);
            });
    }
}

template <class Backend, class Function>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map,
                                   other_inputs /*operand*/)
{
    return std::make_unique<function_engine>(
        [map](const batch& work, native_queue queue) {
            using In = Function::in;
            if constexpr (std::is_invocable_v<Function, In>)
                if (work.inputs.size() == 1)
                    map(work.inputs[0], alone{}, work.outputs[0], work.produced, queue);
            for (size_t port = 1; port < work.inputs.size(); ++port)
                map(port == 1 ? work.inputs[0] : work.outputs[0],
                    static_cast<const In*>(work.inputs[port]), work.outputs[0],
                    work.produced, queue);
        });
}

template <class Backend, class Function>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map, output_number number)
{
    return std::make_unique<function_engine>([=](const batch& work, native_queue queue) {
        for (size_t port = 0; port < work.outputs.size(); ++port)
            map(work.inputs[0], constant<size_t>{number.first + port}, work.outputs[port],
                work.produced, queue);
    });
}

template <class Backend, class Function>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map, tone wanted)
{
    struct result : engine {
        result(mapper<Backend, Function> how, uint64_t step) : map(how), turns{0, step} {}

        void run(const batch& work, native_queue queue) override
        {
            const size_t count = work.produced * map.width;
            const auto* in = static_cast<const complex*>(work.inputs[0]);
            auto* out = static_cast<complex*>(work.outputs[0]);
            const mapper<Backend, Function> each{map.function, 1};
            if constexpr (Backend::launches_cost)
                each(in, turns, out, count, queue);
            else
                in_stretches(turns, count,
                             [&](size_t first, tone_stretch part, size_t length) {
                                 each(in + first, part, out + first, length, queue);
                             });
            turns.phase += count * turns.step;
        }

        void inherit(const engine& previous, native_queue /*queue*/) override
        {
            turns.phase = static_cast<const result&>(previous).turns.phase;
        }

        mapper<Backend, Function> map;
        oscillator turns;
    };
    return std::make_unique<result>(map, wanted.step);
}

template <class T>
struct delayed {
    signal_view signal;
    int64_t by;

    CUDSP_PORTABLE T operator[](size_t i) const
    {
        return signal.at<T>(static_cast<int64_t>(i) - by);
    }
};

template <class Backend, class Function>
std::unique_ptr<engine> engine_for(mapper<Backend, Function> map,
                                   previous_item /*operand*/)
{
    using In = Function::in;
    struct form : stencil {
        explicit form(mapper<Backend, Function> how)
            : stencil({sizeof(In), how.width, 1, 1, 0}), map(how)
        {}

        void run(const signal_view& in, const batch& work, native_queue queue) override
        {
            // Only the first item needs the past, and the rest is quicker without it.
            const size_t first = Backend::launches_cost ? work.produced : 1;
            const auto* now = static_cast<const In*>(in.now.first);
            auto* out = static_cast<Function::out*>(work.outputs[0]);
            map(now, delayed<In>{in, static_cast<int64_t>(map.width)}, out, first, queue);
            if constexpr (!Backend::launches_cost)
                map(now + map.width, now, out + map.width, work.produced - 1, queue);
        }

        mapper<Backend, Function> map;
    };
    return std::make_unique<stencil_engine>(Backend::where(),
                                            std::make_shared<form>(map));
}

template <class Backend>
std::unique_ptr<engine> make_engine(const spec& mapping)
{
    return std::visit(
        [&](const auto& what) {
            return described("element-wise", engine_for(
                                                 mapper<Backend, decltype(what.function)>{
                                                     what.function, mapping.width},
                                                 what.operand));
        },
        mapping.what);
}

} // namespace gr::cudsp::elementwise
