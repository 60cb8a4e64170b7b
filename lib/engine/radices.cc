// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/radices.h"

#include <algorithm>
#include <cstdint>

namespace gr::cudsp {
namespace {

template <int... Sizes>
std::vector<int> listed(radix_list<Sizes...>)
{
    return {Sizes...};
}

/// By falling size, none over `most`.
std::vector<int> best_factors(size_t size, int most)
{
    std::vector<int> best;
    for (const int radix : listed(radices{})) {
        if (radix == 1 || radix > most || size % radix != 0)
            continue;
        if (size == static_cast<size_t>(radix))
            return {radix};
        auto rest = best_factors(size / radix, radix);
        if (rest.empty())
            continue;
        rest.insert(rest.begin(), radix);
        if (best.empty() ||
            std::pair(rest.size(), -rest.back()) < std::pair(best.size(), -best.back()))
            best = rest;
    }
    return best;
}

} // namespace

std::vector<int> radices_of(size_t size)
{
    auto factors = best_factors(size, 16);
    std::ranges::stable_partition(factors, [](int radix) { return radix % 2 == 0; });
    if (factors.size() == 1)
        factors.push_back(1);
    return factors;
}

int rows_of_matrix(size_t size)
{
    int best = 0;
    std::pair<size_t, size_t> least{SIZE_MAX, 0};
    for (size_t rows = 2; rows <= longest_column; ++rows) {
        const size_t columns = size / rows;
        if (rows * columns != size || columns > longest_column || rows % 2 != size % 2)
            continue;
        const size_t down = radices_of(rows).size();
        const size_t across = radices_of(columns).size();
        if (const std::pair cost(down + across, rows + columns);
            down > 0 && across > 0 && cost < least) {
            least = cost;
            best = static_cast<int>(rows);
        }
    }
    return best;
}

} // namespace gr::cudsp
