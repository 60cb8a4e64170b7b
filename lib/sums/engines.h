// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sums/integrate.h"
#include "sums/moving.h"

namespace gr::cudsp::sums {

template <class Backend, template <class, class> class Moving = moving_sum>
std::unique_ptr<engine> make_engine(const spec& sum)
{
    return std::visit(
        [&](auto scale) -> std::unique_ptr<engine> {
            using T = decltype(scale);
            using Real = std::conditional_t<std::is_arithmetic_v<T>, T, float>;
            if (sum.moving)
                return described("sums of chunks",
                                 std::make_unique<stencil_engine>(
                                     Backend::where(),
                                     std::make_shared<Moving<Backend, T>>(sum, scale)));
            return std::make_unique<integrator<Backend, Real>>(
                sum, sum.width * (std::is_same_v<T, Real> ? 1 : 2));
        },
        sum.scale);
}

} // namespace gr::cudsp::sums
