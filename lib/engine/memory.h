// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/engine.h"

#include <memory>

namespace gr::cudsp {

/// The host's or the GPU's memory, for logic that both back ends share.
class memory
{
public:
    virtual ~memory() = default;

    /// Uninitialised bytes, aligned for any sample.
    virtual std::shared_ptr<std::byte> allocate(size_t bytes) const = 0;

    /// Copies between ranges that do not overlap, in the queue's order.
    virtual void
    copy(void* to, const void* from, size_t bytes, native_queue queue) const = 0;
};

const memory& host_memory();

} // namespace gr::cudsp
