// SPDX-License-Identifier: GPL-3.0-or-later
#include "card.h"

#include <cstdio>
#include <map>
#include <print>

namespace gr::cudsp::bench {
namespace {

using ratio = std::pair<size_t, size_t>;

const std::vector<size_t> tap_counts{1,     7,      16,      31,      61,     127,  256,
                                     509,   1024,   2039,    3001,    4096,   8191, 16384,
                                     65521, 262144, 1048573, 1 << 21, 1 << 22};

/// By falling rate.
const std::vector<ratio> all_ratios{{16, 1},    {5, 1},   {2, 1},   {3, 2}, {1, 1},
                                    {147, 160}, {2, 3},   {1, 2},   {1, 3}, {1, 8},
                                    {1, 20},    {1, 101}, {1, 1000}};
const std::vector<ratio> few_ratios{{3, 2}, {1, 1}, {1, 8}};

/// Each type, and the one that costs more.
const std::vector<std::pair<std::string, std::string>> all_types{
    {"ccc", ""},    {"ccf", "ccc"}, {"fcc", "ccc"},
    {"scc", "fcc"}, {"fff", "ccf"}, {"fsf", "fff"}};

} // namespace

int sweep_fir(card_bench& card)
{
    std::print("\nInput GS/s by taps; ! marks a cliff\n{:>13}", "");
    for (const size_t taps : tap_counts)
        std::print("{:7} ", taps);

    int cliffs = 0;
    std::map<std::pair<std::string, ratio>, std::vector<double>> rates;
    for (const auto& [types, costlier_types] : all_types) {
        ratio costlier_ratio;
        for (const auto& own :
             types == "ccf" || types == "fff" ? all_ratios : few_ratios) {
            auto& row = rates[{types, own}];
            for (const size_t taps : tap_counts)
                row.push_back(card.kernel_rate(
                    fir_engine({types, taps, own.first, own.second}), 0.003));

            const auto& by_type = rates[{costlier_types, own}];
            const auto& by_ratio = rates[{types, costlier_ratio}];
            // An interpolator shares its taps among branches, so it is no plain
            // neighbour.
            if (own.first == 1)
                costlier_ratio = own;
            std::print("\n{} {:3}/{:<4} ", types, own.first, own.second);
            for (size_t i = 0; i < row.size(); ++i) {

                const double best =
                    std::max({i + 1 < row.size() ? row[i + 1] : 0,
                              by_type.empty() ? 0 : by_type[i],
                              by_ratio.empty() || own.first > 1 ? 0 : by_ratio[i]});
                cliffs += row[i] < best / 2 ? 1 : 0;
                std::print("{:7.{}f}{}", row[i], row[i] < 10 ? 2 : 0,
                           row[i] < best / 2 ? '!' : ' ');
            }
            std::fflush(stdout);
        }
    }
    std::println();
    return cliffs;
}

} // namespace gr::cudsp::bench
