// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "channels/branches.h"
#include "channels/spec.h"
#include "fft/spec.h"
#include "shape/transpose.h"

#include <utility>

/// A channelizer takes its input as rows of one sample a channel. It filters each column,
/// and then transforms each row.
namespace gr::cudsp::channels {

using sample = complex_of<float>;
using fold_job = branch_job<sample, float>;

inline branches branches_of(const channelizer& bank)
{
    return {bank.channels, bank.channels, bank.decimation, true, bank.taps.size()};
}

/// The rows that a batch in scratch memory may have.
inline size_t usual_rows(const channelizer& bank)
{
    return ceil_div(bank.call_size, bank.channels);
}

/// The pointwise step that takes the mapped channels of each row.
struct pick_channels {
    const sample* in;
    size_t channels;
    const uint32_t* map;
    divisor picked;
    sample* out;

    CUDSP_PORTABLE sample read(size_t /*channel*/, size_t i) const
    {
        const auto [row, element] = picked.divide(i);
        return in[row * channels + map[element]];
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, sample value) const
    {
        out[i] = value;
    }
};

/// Sets each batch's job up, and hands its channels out.
template <class Backend>
class channel_stencil : public stencil
{
public:
    /// `uses_scratch` says whether fold_and_transform() holds only the usual rows.
    channel_stencil(const channelizer& bank, bool uses_scratch)
        : stencil(needs_of(bank, uses_scratch || maps(bank))), d_bank(bank),
          d_shape(branches_of(bank)), d_taps(padded(bank.taps, d_shape)), d_map(bank.map),
          d_mapped(maps(bank)), d_rows(d_mapped ? usual_rows(bank) * bank.channels : 0)
    {}

    void run(const signal_view& in, const batch& work, native_queue queue) final
    {
        const size_t channels = d_bank.channels;
        const int64_t start = work.phase * static_cast<int64_t>(d_bank.tick());
        const size_t turned =
            (work.first_output % channels + 1) * d_bank.decimation + 1 - start;
        auto* const out = static_cast<sample*>(work.outputs[0]);
        fold_and_transform(
            {d_shape, in, d_taps.get(), static_cast<int>(start + d_bank.decimation - 1),
             static_cast<uint32_t>((channels - turned % channels) % channels),
             static_cast<uint32_t>(work.produced), d_mapped ? d_rows.get() : out},
            queue);
        if (d_bank.ported)
            shape::transpose<Backend>({d_rows.get(), sizeof(sample), channels,
                                       work.produced, d_bank.map.data()},
                                      work.outputs, queue);
        else if (d_mapped)
            Backend::for_each(pick_channels{d_rows.get(), channels, d_map.get(),
                                            divisor(d_bank.map.size()), out},
                              work.produced * d_bank.map.size(), queue);
    }

protected:
    virtual void fold_and_transform(fold_job job, native_queue queue) = 0;

private:
    static bool maps(const channelizer& bank)
    {
        std::vector<uint32_t> all(bank.channels);
        std::iota(all.begin(), all.end(), 0);
        return bank.ported || bank.map != all;
    }

    static needs needs_of(const channelizer& bank, bool uses_scratch)
    {
        const auto shape = branches_of(bank);
        const size_t width = bank.ported ? bank.channels : 1;
        const size_t length = shape.length;
        needs wants{sizeof(sample), width, (length + 1) * bank.channels / width,
                    bank.ported ? length : 0};
        wants.largest = {bank.ported ? usual_rows(bank) : UINT64_MAX,
                         std::min({shape.most_outputs(), INT32_MAX / bank.map.size(),
                                   uses_scratch ? usual_rows(bank) : SIZE_MAX})};
        return wants;
    }

    static std::vector<float> padded(std::vector<float> taps, const branches& shape)
    {
        taps.resize(shape.padded_taps());
        return taps;
    }

    channelizer d_bank;
    branches d_shape;
    Backend::template array<float> d_taps;
    Backend::template array<uint32_t> d_map;
    bool d_mapped;
    Backend::template array<sample> d_rows;
};

/// For any number of channels, with the FFT family's engine.
template <class Backend>
class two_pass_stencil : public channel_stencil<Backend>
{
public:
    two_pass_stencil(const channelizer& bank,
                     std::unique_ptr<engine> (*make)(const fft::spec&))
        : channel_stencil<Backend>(bank, true),
          d_folded(usual_rows(bank) * bank.channels), d_batch{{d_folded.get()}, {nullptr}}
    {
        fft::spec transform;
        transform.size = bank.channels;
        transform.usual_batch = usual_rows(bank);
        d_transform = make(transform);
    }

private:
    void fold_and_transform(fold_job job, native_queue queue) override
    {
        d_batch.outputs[0] = std::exchange(job.out, d_folded.get());
        d_batch.consumed = d_batch.produced = job.count;
        run_branches<Backend>(job, queue);
        d_transform->run(d_batch, queue);
    }

    Backend::template array<sample> d_folded;
    batch d_batch;
    std::unique_ptr<engine> d_transform;
};

/// Joins an input for each phase into rows first, if the channelizer has those.
template <class Backend>
class channel_engine : public stencil_engine
{
public:
    channel_engine(const channelizer& bank, std::shared_ptr<stencil> form)
        : stencil_engine(Backend::where(), std::move(form)), d_ported(bank.ported),
          d_rows(d_ported ? usual_rows(bank) * bank.channels : 0)
    {}

private:
    const void* input_of(const batch& work, native_queue queue) override
    {
        if (!d_ported)
            return work.inputs[0];
        shape::transpose<Backend>(
            {d_rows.get(), sizeof(sample), work.inputs.size(), work.consumed},
            work.inputs, queue);
        return d_rows.get();
    }

    bool d_ported;
    Backend::template array<sample> d_rows;
};

} // namespace gr::cudsp::channels
