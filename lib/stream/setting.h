// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "stream/runner.h"

#include <functional>
#include <mutex>

/// The two usual ways to complete a block's public class.
namespace gr::cudsp::stream {

/// A block that never changes.
template <class Interface>
class fixed final : public Interface
{
public:
    /// `rest` is the arguments of block's constructor.
    template <class Spec, class... Rest>
    explicit fixed(const Spec& spec, const Rest&... rest) : Interface(rest...)
    {
        this->runner().keep_rate_whole();
        this->runner().set_spec(spec);
    }
};

template <class Interface, class Spec>
std::shared_ptr<Interface> make_fixed(const Spec& spec,
                                      const std::string& name,
                                      const io_signature::sptr& inputs,
                                      const io_signature::sptr& outputs,
                                      const flow& rate,
                                      const placement& where)
{
    return gnuradio::make_block_sptr<fixed<Interface>>(spec, name, inputs, outputs, rate,
                                                       where);
}

/// What a block's setters change, from any thread.
template <class Value>
class guarded_value
{
public:
    explicit guarded_value(Value first) : d_value(std::move(first)) {}

    /// Has `change` alter a copy. If it throws, the last value stays.
    template <class Change>
    void transact(Change change)
    {
        const std::scoped_lock lock(d_mutex);
        Value next = d_value;
        change(next);
        d_value = std::move(next);
    }

    template <class Look>
    auto inspect(const Look& look) const
    {
        const std::scoped_lock lock(d_mutex);
        return look(d_value);
    }

    Value get() const
    {
        return inspect([](const Value& now) { return now; });
    }

private:
    mutable std::mutex d_mutex;
    Value d_value;
};

/// A value for which `apply` gives the block its engine, the first included.
template <class Value>
class setting : private guarded_value<Value>
{
public:
    setting(Value first, std::function<void(const Value&)> apply)
        : guarded_value<Value>(std::move(first)), d_apply(std::move(apply))
    {
        this->inspect(d_apply);
    }

    template <class Edit>
    void edit(Edit change)
    {
        this->transact([&](Value& next) {
            change(next);
            d_apply(next);
        });
    }

    void set(const Value& value)
    {
        edit([&](Value& next) { next = value; });
    }

    using guarded_value<Value>::get;

private:
    std::function<void(const Value&)> d_apply;
};

} // namespace gr::cudsp::stream
