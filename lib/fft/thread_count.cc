// SPDX-License-Identifier: GPL-3.0-or-later
#include <gnuradio/cudsp/thread_count.h>

#include "engine/arguments.h"

namespace gr::cudsp {

void thread_count::set_nthreads(int n)
{
    d_count = static_cast<int>(arguments("cudsp").in_range("nthreads", n, 1));
}

} // namespace gr::cudsp
