// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"
#include "fir/backend.h"

namespace gr::cudsp::fir {

std::unique_ptr<convolution> make_direct(const spec& filter, const stage& shape);
std::unique_ptr<convolution> make_polyphase(const spec& filter, const stage& shape);

/// Makes the overlap-save stages of a plan, which share their tables and scratch memory.
convolution_maker overlap_save_maker(const spec& filter, const plan& layout);

} // namespace gr::cudsp::fir
