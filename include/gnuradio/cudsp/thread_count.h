// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <atomic>

namespace gr::cudsp {

/// The `nthreads` setting of the stock FFT blocks. The GPU has no use for it.
class thread_count
{
public:
    void set_nthreads(int n);
    int nthreads() const { return d_count; }

private:
    std::atomic<int> d_count = 1;
};

} // namespace gr::cudsp
