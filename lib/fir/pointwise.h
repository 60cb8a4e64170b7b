// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/for_each.h"
#include "fir/spec.h"

#include <cmath>
#include <variant>

/// The pointwise steps before and after the convolution.
namespace gr::cudsp::fir {

/// From the ports into planes of floats.
struct collect {
    const void* ports[max_ports];
    planes<void> to;

    CUDSP_PORTABLE float read(size_t channel, size_t i) const
    {
        return static_cast<const float*>(ports[channel])[i];
    }

    CUDSP_PORTABLE void write(size_t channel, size_t i, float value) const
    {
        to.channel<float>(channel)[i] = value;
    }
};

/// The way back. Shorts are cut toward zero and wrap, as stock's do.
struct distribute {
    void* ports[max_ports];
    bool shorts;
    planes<void> from;

    CUDSP_PORTABLE float read(size_t channel, size_t i) const
    {
        return from.channel<float>(channel)[i];
    }

    CUDSP_PORTABLE void write(size_t channel, size_t i, float value) const
    {
        if (shorts)
            static_cast<int16_t*>(ports[channel])[i] = static_cast<int16_t>(
                std::fabs(value) < 0x1p31F ? static_cast<int>(value) : 0);
        else
            static_cast<float*>(ports[channel])[i] = value;
    }
};

/// Turns complex samples in place. A whole turn is 2^64, so the phase never drifts.
struct rotate {
    struct alignas(8) pair {
        float real, imag;
    };
    pair* samples;
    uint64_t phase;
    uint64_t step;

    CUDSP_PORTABLE pair read(size_t /*channel*/, size_t i) const { return samples[i]; }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, pair value) const
    {
        const auto turns = static_cast<int32_t>((phase + i * step) >> 32);
        const float half_turns = static_cast<float>(turns) * 0x1p-31F;
        float sine = 0;
        float cosine = 0;
#ifdef __CUDA_ARCH__
        sincospif(half_turns, &sine, &cosine);
#else
        sincosf(half_turns * static_cast<float>(M_PI), &sine, &cosine);
#endif

        samples[i] = {value.real * cosine - value.imag * sine,
                      value.real * sine + value.imag * cosine};
    }
};

using pointwise = std::variant<collect, distribute, blend, rotate>;

} // namespace gr::cudsp::fir
