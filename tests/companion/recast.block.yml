# Stock's sources and sinks lack doubles. This lets floats pass for them, and back.
id: test_recast
label: Recast
category: '[Tests]'
flags: [python, cpp]

parameters:
- {id: kind_in, dtype: enum, options: [complex, float, fc64, f64]}
- {id: kind_out, dtype: enum, options: [complex, float, fc64, f64]}
- {id: vlen_in, dtype: int}
- {id: vlen_out, dtype: int}
- {id: size, dtype: int}

inputs:
- {domain: stream, dtype: '${ kind_in }', vlen: '${ vlen_in }'}

outputs:
- {domain: stream, dtype: '${ kind_out }', vlen: '${ vlen_out }'}

templates:
    imports: from gnuradio import blocks
    make: blocks.copy(${size})

cpp_templates:
    includes: ['#include <gnuradio/blocks/copy.h>']
    declarations: blocks::copy::sptr ${id};
    make: this->${id} = blocks::copy::make(${size});

file_format: 1
