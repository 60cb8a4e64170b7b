id: cudsp_fft_convolve_xx
label: FFT Convolve (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Type
    dtype: enum
    options: [complex, float, fc64, f64, int, short, byte]
    option_labels: [Complex, Float, Complex double, Double, Int, Short, Byte]
    option_attributes:
        fcn: [cc, ff, zz, dd, ii, ss, bb]
    hide: part
-   id: shape
    label: Frame Shape
    dtype: int_vector
    default: '[1024]'
-   id: frames
    label: Frames an Item
    dtype: int
    default: '1'
    hide: ${ 'part' if frames == 1 else 'none' }
-   id: source
    label: Kernels From
    dtype: enum
    default: parameter
    options: [parameter, input]
    option_labels: [Parameter, Second input]
-   id: kernel
    label: Kernel
    dtype: raw
    default: '[1, 1, 1]'
    hide: ${ 'none' if source == 'parameter' else 'all' }
-   id: kernel_shape
    label: Kernel Shape
    dtype: int_vector
    default: '[3]'
-   id: mode
    label: Output
    dtype: enum
    options: [full, same]
    option_labels: [Full, Frame's size]
-   id: paired
    label: Pair Frames and Kernels
    dtype: bool
    default: 'False'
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
    vlen: ${ frames * __import__("math").prod(shape) }
-   label: kernel
    domain: stream
    dtype: ${ type }
    vlen: ${ __import__("math").prod(kernel_shape) }
    hide: ${ source == 'parameter' }

outputs:
-   domain: stream
    dtype: ${ type }
    vlen: >-
        ${ frames * (1 if paired or len(kernel_shape) == len(shape) else kernel_shape[0])
        * __import__("math").prod(shape if mode == 'same' else
        [n + k - 1 for n, k in zip(shape[::-1], kernel_shape[::-1])]) }

asserts:
- ${ 1 <= len(shape) <= 3 }
- ${ len(kernel_shape) - len(shape) in (0, 1) }
- ${ all(length > 0 for length in [*shape, *kernel_shape, frames]) }

templates:
    imports: |-
        from gnuradio import cudsp
    make: |-
        cudsp.fft_convolve_${type.fcn}(
            (${shape}), (${kernel if source == 'parameter' else None}),
            "${mode}", ${frames}, ${paired}, (${kernel_shape}),
            backend=${backend.text}, device=${device})
    callbacks:
    - ${'set_kernel((%s))' % kernel if source == 'parameter' else 'outputs()'}

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/fft_convolve.h>'
    declarations: cudsp::fft_convolve_${type.fcn}::sptr ${id};
    make: |-
        this->${id} = cudsp::fft_convolve_${type.fcn}::make(
            ${shape}, ${kernel if source == 'parameter' else '[]'}, ${kernel_shape},
            "${mode}", ${frames}, ${paired},
            {${backend.text}, ${device}});
    callbacks:
    - ${'set_kernel(%s)' % kernel if source == 'parameter' else 'outputs()'}
    link: [gnuradio-cudsp]
    translations:
        '\[': '{'
        '\]': '}'
        'True': 'true'
        'False': 'false'

documentation: |-
    Convolves whole arrays of 1, 2 or 3 dimensions, whose last axis is the contiguous
    one. Integer results are exact, and saturate.

    The kernel shape has as many axes as the frame's, or one more in front for the
    number of kernels. The output holds each frame with every kernel, or with its own if
    they are paired. For C++ output, give the kernel as one flat list.

file_format: 1
