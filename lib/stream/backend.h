// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/arguments.h"
#include "stream/device.h"

#include <gnuradio/cudsp/block.h>

#include <functional>

namespace gr::cudsp::stream {

/// The device for a block, by its placement and the preferences; null for the CPU.
std::shared_ptr<device> choose_device(const placement& where, const arguments& check);

/// Replaces CUDA as the source of devices, by index. Tests use it.
void set_device_source(std::function<device_offer(int)> source);

} // namespace gr::cudsp::stream
