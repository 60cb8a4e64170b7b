id: cudsp_convolver_xxx
label: Convolver (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Type
    dtype: enum
    options: [fff, ccf, ccc]
    option_labels:
    - Float to float, real taps
    - Complex to complex, real taps
    - Complex to complex, complex taps
    option_attributes:
        input: [float, complex, complex]
        output: [float, complex, complex]
        taps: [real_vector, real_vector, complex_vector]
    hide: part
-   id: source
    label: Response
    dtype: enum
    options: [taps, file]
    option_labels: [Taps, Sound File]
-   id: taps
    label: Taps
    dtype: ${ type.taps }
    default: '[1]'
    hide: ${ 'none' if source == 'taps' else 'all' }
-   id: file
    label: File
    dtype: file_open
    hide: ${ 'none' if source == 'file' else 'all' }
-   id: partition
    label: Partition
    dtype: int
    default: '0'
-   id: fade
    label: Cross-fade
    dtype: int
    default: '0'
    hide: part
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
- ${ fade >= 0 }

templates:
    imports: |-
        from gnuradio import cudsp
    make: |-
        cudsp.convolver_${type}(
            ${ file if source == 'file' else taps }, ${partition},
            backend=${backend.text}, device=${device})
    callbacks:
    - "fade_to(${ 'cudsp.read_response(%s)[0]' % file if source == 'file' else taps }, ${fade})"

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/convolver.h>'
    declarations: cudsp::convolver_${type}::sptr ${id};
    make: |-
        <%
            import json
            literal = json.dumps(file(), ensure_ascii=False)
            literal = literal.replace('[', r'\133').replace(']', r'\135')
        %>\
        this->${id} = cudsp::convolver_${type}::${ 'from_file' if source == 'file' else 'make' }(
            ${ literal if source == 'file' else taps }, ${partition},
            {${backend.text}, ${device}});
    callbacks:
    - "${ 'taps()' if source == 'file' else 'fade_to(%s, %s)' % (taps, fade) }"
    link: [gnuradio-cudsp]
    translations:
        '\[': '{'
        '\]': '}'

documentation: |-
    Convolves the stream with a long response, such as a room's, and never waits for
    more input. A sound file has one channel, and its sample rate is not looked at.

    Partition is the number of samples that arrive at a time, such as the sound card's
    period. 0 plans for throughput. New taps fade in over Cross-fade samples.

file_format: 1
