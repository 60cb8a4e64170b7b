// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "cuda/memory.h"
#include "iir/gpu/chunks.cuh"
#include "iir/gpu/join.cuh"

namespace gr::cudsp::iir {

/// A cascade on each of some channels, which lie side by side.
template <class Section, class In>
class cascade_engine : public engine
{
public:
    cascade_engine(const cascade<Section>& filter, size_t channels)
        : cascade_engine(filter, channels, decay(filter))
    {}

    cascade_engine(const cascade<Section>& filter, size_t channels, const decay& response)
        : d_filter(filter), d_channels(channels),
          d_memory(
              response.samples_to(0x1p-53)), // What is left then is lost in rounding.
          d_powers(response.powers()), d_after(channels * filter.sections.size()),
          d_before(std::vector<state>(channels * filter.sections.size())),
          d_after_chunk(most_lanes(filter.sections.size()) * filter.sections.size())
    {}

    void run(const batch& work, native_queue queue) override
    {
        filter(static_cast<const In*>(work.inputs[0]), work.outputs[0], work.produced,
               queue);
    }

    void filter(const In* in, void* out, size_t items, native_queue queue)
    {
        const size_t sections = d_filter.sections.size();
        const auto chunks = cut_into_chunks(items, d_channels, sections, d_memory);
        job work{in,
                 static_cast<job::Out*>(out),
                 static_cast<uint32_t>(items * d_channels),
                 static_cast<int>(items) - (chunks.count - 1) * chunks.length,
                 chunks,
                 tiling(d_channels, chunks.length, sizeof(In)),
                 d_before.get(),
                 d_after.get(),
                 chunks.joined() ? d_after_chunk.get() : nullptr,
                 d_filter.gain,
                 static_cast<int>(sections),
                 true,
                 {}};
        for (size_t s = 0; s < sections; ++s) {
            work.sections[s] = d_filter.sections[s];
            work.monic &= work.sections[s].monic();
        }
        const auto pass = [&](auto kernel) {
            cuda::launch(
                kernel, ceil_div(chunks.count * work.tiles.channels, work.tiles.lanes),
                {warp_size, static_cast<int>(sections * warp_size * sizeof(state))},
                queue, work);
        };
        if (chunks.joined()) {
            const int order = 2 * work.section_count;
            pass(filter_chunks<false, Section, In>);
            join({&work.after_chunk->u, chunks.count - 1, static_cast<int>(d_channels),
                  order, d_powers.get() + ceil_log2(chunks.length) * order * order},
                 d_memory ? ceil_div<size_t>(*d_memory, chunks.length) : SIZE_MAX, queue);
        }
        pass(filter_chunks<true, Section, In>);
        std::swap(d_before, d_after);
    }

    /// From an engine with as many channels and sections.
    void copy_state(const cascade_engine& other, native_queue queue)
    {
        cuda::transfer(d_before.get(), other.d_before.get(),
                       d_channels * d_filter.sections.size() * sizeof(state), queue);
    }

    counts largest_batch() const override
    {
        return {largest_batch_floats / d_channels, largest_batch_floats / d_channels};
    }

private:
    using job = chunk_job<Section, In>;

    cascade<Section> d_filter;
    size_t d_channels;
    std::optional<size_t> d_memory;
    cuda::array<double> d_powers;
    cuda::array<state> d_after;
    cuda::array<state> d_before;
    cuda::array<state> d_after_chunk;
};

} // namespace gr::cudsp::iir
