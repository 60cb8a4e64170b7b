// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/memory.h"
#include "shape/spec.h"
#include "shape/transpose.h"

namespace gr::cudsp::shape {

/// The pointwise step that copies items from far apart, or writes zeros without a source.
template <class Word>
struct spaced_copy {
    const Word* in;
    size_t spacing; ///< In words.
    divisor item_words;
    Word* out;

    CUDSP_PORTABLE Word read(size_t /*channel*/, size_t i) const
    {
        const auto [item, part] = item_words.divide(i);
        return in ? in[item * spacing + part] : Word{};
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, Word value) const
    {
        out[i] = value;
    }
};

template <class Backend>
class moving_engine : public engine
{
public:
    explicit moving_engine(const spec& move) : d_move(move) { method = "copies"; }

    void run(const batch& work, native_queue queue) override
    {
        if (work.produced == 0)
            return;
        const size_t size = d_move.item_size;
        if (d_move.kind == motion::deal)
            return transpose<Backend>({work.inputs[0], size, d_move.count, work.produced},
                                      work.outputs, queue);
        if (d_move.kind == motion::keep)
            return copy_spaced(static_cast<const char*>(work.inputs[0]) +
                                   (work.phase + d_move.count - 1) * size,
                               work.outputs[0], work.produced, queue);
        for (size_t port = 0; port < work.outputs.size(); ++port)
            if (work.consumed == 0)
                copy_spaced(nullptr, work.outputs[port], work.produced, queue);
            else
                Backend::where().copy({work.outputs[port], 0, work.inputs[port], 0,
                                       work.produced * size, 1},
                                      queue);
    }

    size_t lead_out() const override
    {
        return d_move.kind == motion::copy ? d_move.count : 0;
    }

    counts largest_batch() const override
    {
        return {UINT64_MAX,
                INT32_MAX / (d_move.item_size *
                             (d_move.kind == motion::deal ? d_move.count : 1))};
    }

private:
    void copy_spaced(const void* in, void* out, size_t items, native_queue queue) const
    {
        if (const size_t size = d_move.item_size; in && !Backend::launches_cost)
            return Backend::where().copy(
                {out, size, in, d_move.count * size, size, items}, queue);
        with_word_for(bits_of(in) | bits_of(out) | d_move.item_size, [&](auto word) {
            using Word = decltype(word);
            const size_t words = d_move.item_size / sizeof(Word);
            Backend::for_each(spaced_copy<Word>{static_cast<const Word*>(in),
                                                d_move.count * words, divisor(words),
                                                static_cast<Word*>(out)},
                              items * words, queue);
        });
    }

    spec d_move;
};

} // namespace gr::cudsp::shape
