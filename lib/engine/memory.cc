// SPDX-License-Identifier: GPL-3.0-or-later
#include "engine/memory.h"

#include "engine/word.h"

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

    void copy(const row_copy& rows, native_queue /*queue*/) const override
    {
        const auto each_row = [rows](auto bytes) {
            for (size_t row = 0; row < rows.rows; ++row)
                std::memcpy(static_cast<char*>(rows.to) + row * rows.to_pitch,
                            static_cast<const char*>(rows.from) + row * rows.from_pitch,
                            bytes);
        };
        // A row of one word needs no call.
        with_word_for(rows.bytes, [&](auto word) {
            rows.bytes == sizeof word
                ? each_row(std::integral_constant<size_t, sizeof word>{})
                : each_row(rows.bytes);
        });
    }
};

} // namespace

const memory& host_memory()
{
    static const heap instance;
    return instance;
}

} // namespace gr::cudsp
