// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "engine/for_each.h"
#include "engine/oscillator.h"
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

/// Turns complex samples in place.
template <class Tone>
struct rotate_by {
    complex_of<float>* samples;
    Tone turns;

    CUDSP_PORTABLE complex_of<float> read(size_t /*channel*/, size_t i) const
    {
        return samples[i];
    }

    CUDSP_PORTABLE void write(size_t /*channel*/, size_t i, complex_of<float> value) const
    {
        samples[i] = value * turns[i];
    }
};

using rotate = rotate_by<oscillator>;
using pointwise = std::variant<collect, distribute, blend, rotate>;

} // namespace gr::cudsp::fir
