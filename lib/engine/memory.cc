// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/memory.h"

#include <cstring>

namespace gr::cudsp {
namespace {

class heap : public memory
{
public:
    std::shared_ptr<std::byte> allocate(size_t bytes) const override
    {
        return {static_cast<std::byte*>(operator new(bytes)),
                [](std::byte* block) { operator delete(block); }};
    }

    void copy(void* to, const void* from, size_t bytes, native_queue) const override
    {
        std::memcpy(to, from, bytes);
    }
};

} // namespace

const memory& host_memory()
{
    static const heap instance;
    return instance;
}

} // namespace gr::cudsp
