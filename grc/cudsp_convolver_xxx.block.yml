id: cudsp_convolver_xxx
label: Convolver (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Type
    dtype: enum
    options: [fff]
    option_labels: [Float to float, real taps]
    option_attributes:
        input: [float]
        output: [float]
        taps: [real_vector]
    hide: part
-   id: taps
    label: Taps
    dtype: ${ type.taps }
-   id: partition
    label: Partition
    dtype: int
    default: '0'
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

outputs:
-   domain: stream
    dtype: ${ type.output }

asserts:
- ${ len(taps) > 0 }
- ${ partition >= 0 }

templates:
    imports: |-
        from gnuradio import cudsp
    make: |-
        cudsp.convolver_${type}(
            ${taps}, ${partition},
            backend=${backend.text}, device=${device})
    callbacks:
    - set_taps(${taps})

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/fir.h>'
    declarations: cudsp::convolver_${type}::sptr ${id};
    make: |-
        this->${id} = cudsp::convolver_${type}::make(
            ${taps}, ${partition},
            {${backend.text}, ${device}});
    callbacks:
    - set_taps(${taps})
    link: [gnuradio-cudsp]
    translations:
        '\[': '{'
        '\]': '}'

documentation: |-
    Convolves the stream with a long response, such as a room's, and never waits for
    more input.

    Partition is the number of samples that arrive at a time, such as the sound card's
    period. 0 plans for throughput.

file_format: 1
