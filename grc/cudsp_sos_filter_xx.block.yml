id: cudsp_sos_filter_xx
label: Second-Order Sections (GPU)
category: '[cuDSP]'
flags: [python, cpp]

parameters:
-   id: type
    label: Type
    dtype: enum
    options: [complex, float]
    option_labels: [Complex, Float]
    option_attributes:
        fcn: [cc, ff]
    hide: part
-   id: design
    label: Design
    dtype: enum
    default: butter
    options: [sections, butter, cheby1, cheby2, ellip, bessel, notch]
    option_labels:
    - Given sections
    - Butterworth
    - Chebyshev I
    - Chebyshev II
    - Elliptic
    - Bessel
    - Notch
-   id: sos
    label: Sections
    dtype: raw
    default: '[[1, 0, 0, 1, 0, 0]]'
    hide: ${ 'none' if design == 'sections' else 'all' }
-   id: band
    label: Band
    dtype: enum
    options: [lowpass, highpass, bandpass, bandstop]
    option_labels: [Low pass, High pass, Band pass, Band reject]
    hide: ${ 'none' if design not in ('sections', 'notch') else 'all' }
-   id: order
    label: Order
    dtype: int
    default: '4'
    hide: ${ 'none' if design not in ('sections', 'notch') else 'all' }
-   id: samp_rate
    label: Sample Rate
    dtype: real
    default: samp_rate
    hide: ${ 'none' if design != 'sections' else 'all' }
-   id: freq
    label: Frequency
    dtype: real
    default: '1000'
    hide: ${ 'none' if design != 'sections' else 'all' }
-   id: high_freq
    label: Upper Frequency
    dtype: real
    default: '2000'
    hide: ${ 'none' if design not in ('sections', 'notch') and band in ('bandpass', 'bandstop') else 'all' }
-   id: ripple
    label: Ripple (dB)
    dtype: real
    default: '1'
    hide: ${ 'none' if design in ('cheby1', 'ellip') else 'all' }
-   id: atten
    label: Attenuation (dB)
    dtype: real
    default: '60'
    hide: ${ 'none' if design in ('cheby2', 'ellip') else 'all' }
-   id: quality
    label: Q
    dtype: real
    default: '30'
    hide: ${ 'none' if design == 'notch' else 'all' }
-   id: vlen
    label: Vector Length
    dtype: int
    default: '1'
    hide: ${ 'part' if vlen == 1 else 'none' }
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
    vlen: ${ vlen }

outputs:
-   domain: stream
    dtype: ${ type }
    vlen: ${ vlen }

asserts:
- ${ vlen > 0 }
- ${ design == 'sections' or 0 < freq < samp_rate / 2 }
- ${ design in ('sections', 'notch') or 0 < order <= (128 if band in ('lowpass', 'highpass') else 64) }
- ${ design in ('sections', 'notch') or band in ('lowpass', 'highpass') or freq < high_freq < samp_rate / 2 }

templates:
    imports: |-
        from gnuradio import cudsp
    make: |-
        cudsp.sos_filter_${type.fcn}(
            % if design == 'sections':
            ${sos},
            % elif design == 'notch':
            cudsp.design.notch(${freq}, ${quality}, ${samp_rate}),
            % else:
            cudsp.design.classic(
                "${design}", "${band}", ${order},
                ${freq if band in ('lowpass', 'highpass') else '[%s, %s]' % (freq, high_freq)},
                ${samp_rate}, ${ripple}, ${atten}),
            % endif
            ${vlen},
            backend=${backend.text}, device=${device})
    callbacks:
    - |-
        set_sos(
        % if design == 'sections':
        ${sos},
        % elif design == 'notch':
        cudsp.design.notch(${freq}, ${quality}, ${samp_rate}),
        % else:
        cudsp.design.classic(
            "${design}", "${band}", ${order},
            ${freq if band in ('lowpass', 'highpass') else '[%s, %s]' % (freq, high_freq)},
            ${samp_rate}, ${ripple}, ${atten}),
        % endif
        )

cpp_templates:
    includes:
    - '#include <gnuradio/cudsp/iir.h>'
    declarations: cudsp::sos_filter_${type.fcn}::sptr ${id};
    make: |-
        this->${id} = cudsp::sos_filter_${type.fcn}::make(
            % if design != 'sections':
            #error "Designs by name need Python output: give the sections instead."
            % endif
            ${sos}, ${vlen},
            {${backend.text}, ${device}});
    callbacks:
    - set_sos(${sos})
    link: [gnuradio-cudsp]
    translations:
        '\[': '{'
        '\]': '}'
        'True': 'true'
        'False': 'false'

documentation: |-
    An IIR filter that stays accurate at any order and cut-off. Each element of a vector
    is a channel of its own. Changes fade in without a click.

    Sections are rows of b0 b1 b2 a0 a1 a2, as scipy and MATLAB give them. The designs
    by name need scipy and Python output. A band has twice the order.

file_format: 1
