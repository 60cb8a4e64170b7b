// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace gr::cudsp::cpu {

#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const Loop loop)
{
    loop();
}
#endif

/// Runs a loop in the widest vectors that this CPU has. It should capture by value, so
/// that no store can change what it reads.
///
/// GCC 16 would give target_clones to only the first instance of a template.
template <class Loop>
[[gnu::flatten]] void vectorised(const Loop loop)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return with_avx2(loop);
#endif
    loop();
}

} // namespace gr::cudsp::cpu
