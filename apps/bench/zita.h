// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>

namespace gr::cudsp::bench {

/// How many channels zita-convolver's throughput on all cores amounts to in real time.
/// That flatters it: no period has a deadline here.
double zita_channels(size_t taps, size_t period, double sample_rate);

} // namespace gr::cudsp::bench
