// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "elementwise/spec.h"
#include "stream/ports.h"
#include "stream/setting.h"

namespace gr::cudsp::elementwise {

/// A block's name and ports, for items of `vlen` elements.
struct outline {
    std::string name;
    size_t vlen;
    io_signature::sptr inputs;
    io_signature::sptr outputs;
};

struct port_counts {
    int least_inputs = 1;
    int most_inputs = 1;
    int most_outputs = 1;
};

template <class In, class Out = In>
outline outline_of(const std::string& name,
                   int64_t vlen,
                   port_counts ports = {},
                   const std::string& argument = "vlen")
{
    const size_t length = stream::checked_length(arguments(name), argument, vlen,
                                                 std::max(sizeof(In), sizeof(Out)));
    return {
        name, length,
        stream::some_ports(ports.least_inputs, ports.most_inputs, length * sizeof(In)),
        stream::some_ports(1, ports.most_outputs, length * sizeof(Out))};
}

/// A block without settings.
template <class Interface, class Function, class Operand>
std::shared_ptr<Interface> make_plain(const std::string& name,
                                      const recipe<Function, Operand>& what,
                                      int64_t vlen,
                                      const placement& where,
                                      port_counts ports = {})
{
    const auto shape =
        outline_of<typename Function::in, typename Function::out>(name, vlen, ports);
    return stream::make_fixed<Interface>(spec{what, shape.vlen}, name, shape.inputs,
                                         shape.outputs, {}, where);
}

/// A block whose spec follows from one value.
template <class Interface, class Value>
class adjustable : public Interface
{
public:
    template <class Plan>
    adjustable(const outline& shape,
               const Value& first,
               const Plan& plan,
               const placement& where,
               const flow& rate = {})
        : Interface(shape.name, shape.inputs, shape.outputs, rate, where),
          d_value(first, [this, plan](const Value& value) {
              this->runner().set_spec(plan(value));
          })
    {
        this->runner().keep_rate_whole();
    }

protected:
    stream::setting<Value> d_value;
};

} // namespace gr::cudsp::elementwise
