// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "card.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <regex>

namespace gr::cudsp::bench {

/// Measures the rows that were asked for, prints them, and keeps them as JSON.
class report
{
public:
    /// `card` is null for the CPU back end.
    report(stream::device* card, const std::string& pattern, bool with_stock);

    bool wanted(const std::string& name) const
    {
        return std::regex_search(name, d_pattern);
    }

    bool with_stock() const { return d_with_stock; }

    /// `floor` is for an H200, and is scaled by the card's copy rate. Without a card, the
    /// row is measured in a flowgraph.
    void
    kernel(const std::string& name, double floor, const std::function<workload()>& make);
    void flowgraph(const std::string& name,
                   double floor,
                   const std::function<workload()>& make);
    void figure(const std::string& name, double value);
    /// A rate that has been measured, beside that of the job's stock blocks.
    void rate(const std::string& name, const workload& job, double ours, double floor);

    std::optional<card_bench> on_card;
    nlohmann::ordered_json json;

private:
    std::regex d_pattern;
    bool d_with_stock;
};

} // namespace gr::cudsp::bench
