// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/divisor.h"
#include "engine/memory.h"
#include "engine/word.h"

#include <algorithm>

/// Between vectors of items and a port for each item.
namespace gr::cudsp::shape {

struct vectors {
    const void* start;
    size_t item_size;
    size_t length;
    size_t count; ///< Together they hold under 2^31 bytes.
    /// The item of each port; null for that of its own number.
    const uint32_t* map = nullptr;
};

/// A task moves a word for each of a few neighbouring ports, so that either side is read
/// or written in runs.
template <class Word, bool ToPorts>
struct transposition {
    static constexpr uint32_t most_ports = 128;
    static constexpr uint32_t ports_a_task = 8;

    Word* together;
    uint32_t vector_words;
    divisor item_words;
    divisor port_words;
    uint32_t port_count;
    Word* ports[most_ports];
    uint32_t offsets[most_ports];

    CUDSP_PORTABLE void operator()(uint32_t task) const
    {
        const auto [group, at] = port_words.divide(task);
        const auto [item, part] = item_words.divide(at);
        Word* const vector = together + (item * vector_words + part);
        const uint32_t first = group * ports_a_task;
        Word words[ports_a_task] = {};
        CUDSP_UNROLL
        for (uint32_t i = 0; i < ports_a_task; ++i)
            if (first + i < port_count)
                words[i] = ToPorts ? vector[offsets[first + i]] : ports[first + i][at];
        CUDSP_UNROLL
        for (uint32_t i = 0; i < ports_a_task; ++i)
            if (first + i < port_count)
                (ToPorts ? ports[first + i][at] : vector[offsets[first + i]]) = words[i];
    }
};

template <class Backend, class Void>
void transpose_in_tasks(const vectors& side,
                        const std::vector<Void*>& ports,
                        native_queue queue)
{
    size_t sizes = bits_of(side.start) | side.item_size;
    for (const void* port : ports)
        sizes |= bits_of(port);
    with_word_for(sizes, [&](auto word) {
        using Word = decltype(word);
        const auto words = [](const void* start) {
            return static_cast<Word*>(const_cast<void*>(start));
        };
        const uint32_t item_words = side.item_size / sizeof(Word);
        const size_t port_words = side.count * item_words;
        transposition<Word, !std::is_const_v<Void>> task{
            words(side.start),
            static_cast<uint32_t>(side.length * item_words),
            divisor(item_words),
            divisor(std::max<size_t>(port_words, 1)),
            0,
            {},
            {}};
        for (size_t first = 0; first < ports.size(); first += task.most_ports) {
            task.port_count = std::min(ports.size() - first, size_t{task.most_ports});
            for (size_t i = 0; i < task.port_count; ++i) {
                task.ports[i] = words(ports[first + i]);
                task.offsets[i] =
                    (side.map ? side.map[first + i] : first + i) * item_words;
            }
            Backend::run_tasks(
                task, ceil_div(task.port_count, task.ports_a_task) * port_words, queue);
        }
    });
}

/// To a batch's outputs, or from its inputs.
template <class Backend, class Void>
void transpose(const vectors& side, const std::vector<Void*>& ports, native_queue queue)
{
    if constexpr (Backend::launches_cost) {
        transpose_in_tasks<Backend>(side, ports, queue);
    } else {
        const size_t size = side.item_size;
        const size_t pitch = side.length * size;
        for (size_t i = 0; i < ports.size(); ++i) {
            char* const own = static_cast<char*>(const_cast<void*>(side.start)) +
                              (side.map ? side.map[i] : i) * size;
            if constexpr (std::is_const_v<Void>)
                Backend::where().copy({own, pitch, ports[i], size, size, side.count},
                                      queue);
            else
                Backend::where().copy({ports[i], size, own, pitch, size, side.count},
                                      queue);
        }
    }
}

} // namespace gr::cudsp::shape
