// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "stream/device.h"

namespace gr::cudsp::cuda {

/// The card with that CUDA index, the same object each time, or why it cannot be used.
/// Throws std::invalid_argument if there are cards, but not that one.
stream::device_offer open_card(int index);

} // namespace gr::cudsp::cuda
