id: cudsp_rfft_vxx
label: Real FFT (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Direction
    dtype: enum
    options: [rfft_vfc, irfft_vcf]
    option_labels: [Forward, Reverse]
    option_attributes:
        input: [float, complex]
        output: [complex, float]
-   id: fft_size
    label: FFT Size
    dtype: int
    default: '1024'
-   id: window
    label: Window
    dtype: real_vector
    default: '[]'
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
    dtype: ${ type.input }
    vlen: ${ fft_size if type == 'rfft_vfc' else fft_size // 2 + 1 }

outputs:
-   domain: stream
    dtype: ${ type.output }
    vlen: ${ fft_size // 2 + 1 if type == 'rfft_vfc' else fft_size }

asserts:
- ${ 0 < fft_size <= 2**24 }
- ${ len(window) in (0, fft_size) }

templates:
    imports: |-
        from gnuradio import cudsp
        from gnuradio.fft import window
    make: |-
        cudsp.${type}(
            ${fft_size}, ${window},
            backend=${backend.text}, device=${device})
    callbacks:
    - set_window(${window})

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/fft.h>'
    - '#include <gnuradio/fft/window.h>'
    declarations: cudsp::${type}::sptr ${id};
    make: |-
        this->${id} = cudsp::${type}::make(
            ${fft_size}, ${window},
            {${backend.text}, ${device}});
    callbacks:
    - set_window(${window})
    link: [gnuradio-cudsp, 'gnuradio::gnuradio-fft']
    translations:
        '\[': '{'
        '\]': '}'
        'True': 'true'
        'False': 'false'
        'window\.': 'fft::window::'

documentation: |-
    An unscaled FFT between real vectors and their distinct bins, of which there are FFT
    Size / 2 + 1. The window is empty, or as long as the FFT. It is on the real side, so
    the reverse applies it last.

file_format: 1
