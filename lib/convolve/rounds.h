// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "convolve/spec.h"

namespace gr::cudsp::convolve {

/// Some outputs of a batch, with the frames and kernels whose spectra are held for them.
struct round {
    pairing pairs;
    uint32_t first_output;
    uint32_t outputs;
    uint32_t first_frame;
    uint32_t frames;
    uint32_t first_kernel;

    /// All three count from the round's first.
    CUDSP_PORTABLE uint32_t frame_of(uint32_t output) const
    {
        return pairs.frame_of(first_output + output) - first_frame;
    }
    CUDSP_PORTABLE uint32_t kernel_of(uint32_t output) const
    {
        return pairs.kernel_of(first_output + output) - first_kernel;
    }
};

/// Works through a batch in rounds that fit the scratch memory: whole items, or part of
/// one.
class engine_in_rounds : public engine
{
public:
    void run(const batch& work, native_queue queue) final
    {
        const pairing pairs = d_shape.pairs();
        for (size_t item = 0; item < work.produced; item += items_in_round()) {
            const size_t end = std::min(item + items_in_round(), work.produced);
            const uint32_t first_kernel = d_shape.streamed ? item * d_shape.kernels : 0;
            if (d_shape.streamed)
                hold_kernels(work.inputs[1], first_kernel, (end - item) * d_shape.kernels,
                             queue);
            const size_t last = end * d_shape.outputs();
            for (uint32_t first = item * d_shape.outputs(); first < last;
                 first += d_round) {
                const uint32_t count = std::min(d_round, last - first);
                const uint32_t frame = pairs.frame_of(first);
                convolve(work,
                         {pairs, first, count, frame,
                          pairs.frame_of(first + count - 1) + 1 - frame, first_kernel},
                         queue);
            }
        }
    }

    counts largest_batch() const final
    {
        return {d_shape.most_items(), d_shape.most_items()};
    }

protected:
    /// An output takes `bytes` of each array of scratch memory, which has `most_bytes`.
    engine_in_rounds(const layout& shape, size_t bytes, size_t most_bytes)
        : d_shape(shape),
          d_round(std::max<size_t>(std::min(2 * shape.call_bytes, most_bytes) / bytes, 1))
    {}

    size_t kernels_held() const
    {
        return d_shape.kernels * (d_shape.streamed ? items_in_round() : 1);
    }

    /// For the constructor: takes the spectra of the fixed kernels, if there are any.
    template <class Backend, class Element>
    void learn(const std::vector<Element>& kernels)
    {
        const typename Backend::template array<Element> given(kernels);
        if (!d_shape.streamed)
            Backend::set_up([&](native_queue queue) {
                hold_kernels(given.get(), 0, d_shape.kernels, queue);
            });
    }

    /// Takes the spectra of no more than a round of kernels, and holds them from `place`
    /// on.
    virtual void analyse_kernels(const void* kernels,
                                 size_t first,
                                 size_t count,
                                 size_t place,
                                 native_queue queue) = 0;
    virtual void convolve(const batch& work, const round& part, native_queue queue) = 0;

    const layout d_shape;
    const size_t d_round; ///< The most outputs.

private:
    size_t items_in_round() const
    {
        return std::max<size_t>(d_round / d_shape.outputs(), 1);
    }

    void hold_kernels(const void* kernels, size_t first, size_t count, native_queue queue)
    {
        for (size_t done = 0; done < count; done += d_round)
            analyse_kernels(kernels, first + done, std::min(d_round, count - done), done,
                            queue);
    }
};

} // namespace gr::cudsp::convolve
