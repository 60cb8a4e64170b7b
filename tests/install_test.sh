#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs the build that tools/test makes, in each way, and uses the result. All of it
# happens in a temporary folder.
# Usage: tests/install_test.sh [private_prefix] [deb] [without_cuda]
set -euo pipefail
source "$(dirname "$0")/../tools/common.sh"
scratch=$(mktemp -d)
manifest=$build/install_manifest.txt # It may record a real installation.
[[ ! -f $manifest ]] || mv "$manifest" "$scratch"
clear_up() {
    rm -f "$manifest"
    [[ ! -f $scratch/install_manifest.txt ]] || mv "$scratch/install_manifest.txt" "$build"
    rm -rf "$scratch"
}
trap clear_up EXIT
set -o errtrace
trap 'echo "$0 failed at line $LINENO" >&2' ERR
cd "$scratch"
unset PYTHONDONTWRITEBYTECODE PYTHONPATH GRC_BLOCKS_PATH

# Usage: expect PATTERN COMMAND...
expect() {
    local said
    said=$("${@:2}" 2>&1) && grep -qE -- "$1" <<<"$said" && return
    printf '"%s" was expected from: %s\n%s\n' "$1" "${*:2}" "$said" >&2
    return 1
}

# Uses the module that the environment finds, which must be the one under this prefix.
use_installation() {
    expect "^$1/.* works" "$python" "$root/tests/use_installed.py"
    expect "^back end: +(cpu|gpu)" cudsp info
    expect "--help" cudsp_bench --help
    HOME=$scratch expect Generating grcc -o . "$1/share/gnuradio/examples/cudsp/channelizer.grc"

    # Nothing but the installation may be needed.
    find "$1" -name '*.so' -exec ldd {} + -o -name cudsp_bench -exec ldd {} + >libraries
    expect "=> $1/.*libgnuradio-cudsp" cat libraries
    if grep -F -e "$root/" -e "$build/" -e "not found" libraries; then false; fi
    # Nor a library that goes unused.
    find "$1" -name '*.so' -exec ldd --unused {} +
}

# Builds the example of users' own blocks as a project apart.
use_find_package() {
    cmake -S "$1/share/gnuradio/examples/cudsp/own_blocks" -B own -G Ninja --log-level=ERROR \
        -DCMAKE_CUDA_COMPILER="$(cached CMAKE_CUDA_COMPILER)" \
        -DCMAKE_CUDA_HOST_COMPILER="$(cached CMAKE_CUDA_HOST_COMPILER)" >/dev/null
    cmake --build own
    expect "^-3 -2 0 1 3 $" own/limiter
}

test_private_prefix() (
    prefix="$scratch/a prefix"
    cmake --install "$build" --prefix "$prefix" >/dev/null
    source "$prefix/share/gr-cudsp/activate"
    use_installation "$prefix"
    expect "^version: $(cached CMAKE_PROJECT_VERSION)$" cat "$prefix"/share/gnuradio/manifests/cudsp/*
    if [[ $(cached CUDA_cudart_LIBRARY) ]]; then use_find_package "$prefix"; fi

    touch "$prefix/include/gnuradio/other.h"
    cmake --build "$build" --target uninstall
    diff <(find "$prefix" -mindepth 1 ! -type d -o -name '*cudsp*') - <<<"$prefix/include/gnuradio/other.h"
)

test_deb() (
    cpack --config "$build/CPackConfig.cmake" -B . >cpack.log 2>&1 || { cat cpack.log && false; }
    deb=$(echo ./gr-cudsp_*.deb)
    for package in libgnuradio-runtime libsndfile1 'python3 \(<< 3' python3-scipy; do
        expect "$package" dpkg-deb --field "$deb" Depends
    done
    expect "^Inst gr-cudsp" apt-get install --simulate "$deb"

    # Unpacked, it is found by the system's own search paths, moved to its root.
    dpkg-deb --extract "$deb" deb
    moved() { sed -E "s#(^|:)/#\1$scratch/deb/#g"; }
    PYTHONPATH=$("$python" -I -c 'import sys; print(*sys.path, sep=":")' | moved)
    GRC_BLOCKS_PATH=$(gnuradio-config-info --prefs | sed -n 's/^global_blocks_path *= *//p' | moved)
    export PYTHONPATH GRC_BLOCKS_PATH PATH=$scratch/deb/usr/bin:$PATH
    use_installation "$scratch/deb/usr"
)

# This one needs a build of its own, which is quicker unoptimised.
test_without_cuda() {
    cmake -S "$root" -B plain -G Ninja --log-level=WARNING -DCUDSP_CUDA=OFF \
        -DCUDSP_BUILD_TESTS=OFF -DCMAKE_BUILD_TYPE=None >/dev/null
    expect "Linking" cmake --build plain --target cudsp_python
    PATH=$scratch/plain/apps:$PATH PYTHONPATH=$scratch/plain/python \
        expect "has no CUDA support" "$python" "$root/tests/use_installed.py"
}

(($#)) || set -- private_prefix deb without_cuda
for way in "$@"; do
    "test_$way"
    echo "Passed: $way"
done
