id: cudsp_power_spectrum_xf
label: Power Spectrum (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Input Type
    dtype: enum
    options: [complex, float]
    option_labels: [Complex, Float]
    option_attributes:
        fcn: [cf, ff]
    hide: part
-   id: fft_size
    label: FFT Size
    dtype: int
    default: '1024'
-   id: window
    label: Window
    dtype: real_vector
    default: window.blackmanharris(1024)
-   id: averages
    label: Frames an Output
    dtype: int
    default: '1'
-   id: overlap
    label: Overlap
    dtype: int
    default: '0'
-   id: peak_hold
    label: Peak Hold
    dtype: bool
    default: 'False'
-   id: decibels
    label: Decibels
    dtype: bool
    default: 'False'
-   id: density_rate
    label: Sample Rate (0 = Tone Power)
    dtype: real
    default: '0'
-   id: shift
    label: Shift
    dtype: bool
    default: 'True'
-   id: two_sided
    label: Two-sided
    dtype: bool
    default: 'False'
    hide: ${ 'part' if type == 'float' else 'all' }
-   id: backend
    label: Back End
    dtype: enum
    default: preferred
    options: [preferred, auto, gpu, cpu]
    option_labels: [Preference, Auto, GPU, CPU]
    option_attributes:
        text: ['""', '"auto"', '"gpu"', '"cpu"']
    hide: part
-   id: device
    label: Card (-1 = Preference)
    dtype: int
    default: '-1'
    hide: part

inputs:
-   domain: stream
    dtype: ${ type }

outputs:
-   domain: stream
    dtype: float
    vlen: ${ fft_size if type == 'complex' or two_sided else fft_size // 2 + 1 }

asserts:
- ${ 0 < fft_size <= 2**24 }
- ${ fft_size < 1 or len(window) % fft_size == 0 }
- ${ averages > 0 }
- ${ overlap < fft_size }
- ${ density_rate >= 0 }

templates:
    imports: |-
        from gnuradio import cudsp
        from gnuradio.fft import window
    make: |-
        cudsp.power_spectrum_${type.fcn}(
            ${fft_size}, ${window},
            ${averages}, ${overlap}, ${peak_hold}, ${decibels}, ${density_rate},
            ${shift}, ${two_sided},
            backend=${backend.text}, device=${device})
    callbacks:
    - set_window(${window})
    - set_averages(${averages})
    - set_overlap(${overlap})
    - set_peak_hold(${peak_hold})
    - set_samp_rate(${density_rate})

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/power_spectrum.h>'
    - '#include <gnuradio/fft/window.h>'
    declarations: cudsp::power_spectrum_${type.fcn}::sptr ${id};
    make: |-
        this->${id} = cudsp::power_spectrum_${type.fcn}::make(
            ${fft_size}, ${window},
            {${averages}, ${overlap}, ${peak_hold}, ${decibels}, ${density_rate},
             ${shift}, ${two_sided}},
            {${backend.text}, ${device}});
    callbacks:
    - set_window(${window})
    - set_averages(${averages})
    - set_overlap(${overlap})
    - set_peak_hold(${peak_hold})
    - set_samp_rate(${density_rate})
    link: [gnuradio-cudsp, 'gnuradio::gnuradio-fft']
    translations:
        '\[': '{'
        '\]': '}'
        'True': 'true'
        'False': 'false'
        'window\.': 'fft::window::'

documentation: |-
    Averaged spectra of a stream. A bin holds the power of a tone in it or, given the
    sample rate, the power per hertz. A real stream gives only its distinct bins,
    unshifted, unless Two-sided is set.

    A window several times as long as the FFT makes a polyphase spectrometer. A negative
    overlap leaves samples out between frames.

file_format: 1
