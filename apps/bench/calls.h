// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "report.h"

namespace gr::cudsp::bench {

/// Measures a block of each family, in a shape that no other row has: on the card for
/// calls of 64 to 2^24 samples, and in flowgraphs behind sources of each pace.
void sweep_calls(report& rows);

} // namespace gr::cudsp::bench
