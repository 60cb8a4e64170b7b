id: cudsp_matrix_convolver_xxx
label: Matrix Convolver (GPU)
category: '[cuDSP]'
flags: [python]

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
-   id: num_inputs
    label: Inputs
    dtype: int
    default: '1'
-   id: num_outputs
    label: Outputs
    dtype: int
    default: '2'
-   id: source
    label: Response
    dtype: enum
    options: [taps, file]
    option_labels: [Taps, Sound File]
-   id: taps
    label: Taps
    dtype: raw
    default: '[[[1]], [[1]]]'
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
    multiplicity: ${ num_inputs }

outputs:
-   domain: stream
    dtype: ${ type.output }
    multiplicity: ${ num_outputs }

asserts:
- ${ 0 < num_inputs <= 64 }
- ${ 0 < num_outputs <= 64 }
- ${ source == 'file' or [len(row) for row in taps] == [num_inputs] * num_outputs }
- ${ partition >= 0 }
- ${ fade >= 0 }

templates:
    imports: |-
        from gnuradio import cudsp
    make: |-
        cudsp.matrix_convolver_${type}(
            ${ file if source == 'file' else taps }, ${partition}${ ', %s' % num_inputs if source == 'file' else '' },
            backend=${backend.text}, device=${device})
    callbacks:
    - "${ 'taps()' if source == 'file' else 'fade_to(%s, %s)' % (taps, fade) }"

documentation: |-
    Each output is the sum of the inputs, each convolved with its own response.
    Taps[output][input] is a response, or empty for no path. A sound file holds the
    responses from the first input to each output, then those from the second, and so
    on.

    Partition is the number of samples that arrive at a time, such as the sound card's
    period. 0 plans for throughput. New taps fade in over Cross-fade samples.

file_format: 1
