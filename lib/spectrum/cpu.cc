// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/backend.h"
#include "spectrum/engines.h"

namespace gr::cudsp::spectrum {

std::unique_ptr<engine> make_cpu_engine(const spec& analysis)
{
    return make_library_engine<cpu::backend>(analysis, 1);
}

} // namespace gr::cudsp::spectrum
