// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier)
inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes)
{
    std::memcpy(to, from, bytes);
}
inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t /*batches*/) {}
// NOLINTEND(bugprone-reserved-identifier)
