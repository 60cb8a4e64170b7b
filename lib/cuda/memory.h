// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/memory.h"

#include <vector>

namespace gr::cudsp::cuda {

/// The memory of the calling thread's card.
const memory& device_memory();

/// The calling thread's queue for setting an engine up, beside any running stream.
native_queue setup_queue();
void finish(native_queue queue);

/// Copies between any two kinds of memory.
void transfer(void* to, const void* from, size_t bytes, native_queue queue);

/// An owned array on the device.
template <class T>
class array
{
public:
    array() = default;
    explicit array(size_t count) : d_bytes(device_memory().allocate(count * sizeof(T))) {}

    array(const T* values, size_t count) : array(count)
    {
        transfer(get(), values, count * sizeof(T), setup_queue());
        finish(setup_queue());
    }
    explicit array(const std::vector<T>& values) : array(values.data(), values.size()) {}

    T* get() const { return reinterpret_cast<T*>(d_bytes.get()); }

private:
    std::shared_ptr<std::byte> d_bytes;
};

} // namespace gr::cudsp::cuda
