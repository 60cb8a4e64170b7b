# SPDX-License-Identifier: GPL-3.0-or-later
# Sourced by the scripts in this folder: installs what is missing, and builds.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath -m "${CUDSP_BUILD_DIR:-$root/build}")
python=/usr/bin/python3 # The one that Debian's GNU Radio is built for.

# Prints a variable of the build's CMake cache.
cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

install_packages() {
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Usage: pip_install FOLDER PACKAGE...
pip_install() {
    install_packages python3-pip
    "$python" -m pip install --quiet --upgrade --target "$@"
}

find_nvcc() {
    local nvcc
    for nvcc in "${CUDACXX:-}" nvcc /usr/local/cuda/bin/nvcc "$build/cuda/nvidia/cu13/bin/nvcc"; do
        if "$nvcc" --version 2>/dev/null | grep -E 'release (1[2-9]|[2-9][0-9])\.' >/dev/null; then
            command -v "$nvcc"
            return
        fi
    done
    return 1
}

# NVIDIA's CUDA 13 packages for Python go into the build folder, and touch no driver. A
# driver older than 580 needs CUDA 12, which only the distribution may have.
install_cuda() {
    local driver library
    driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null) || true
    if [[ $driver =~ ^[0-9]+ ]] && ((BASH_REMATCH[0] < 580)); then
        apt-cache policy nvidia-cuda-toolkit | grep -E 'Candidate: 12\.' >/dev/null &&
            install_packages nvidia-cuda-toolkit
        return
    fi
    echo "Installing CUDA 13 into $build/cuda"
    pip_install "$build/cuda" 'cuda-toolkit[nvcc,crt,nvvm,cudart,cccl,culibos,cufft]==13.5.*' || return
    ln -sfn lib "$build/cuda/nvidia/cu13/lib64"
    for library in "$build"/cuda/nvidia/cu13/lib/lib{cudart,cufft}.so.*; do
        ln -sf "${library##*/}" "${library%.so.*}.so"
    done
}

# Usage: configure [CMAKE OPTION]...
configure() {
    install_packages build-essential file ninja-build pkg-config gnuradio gnuradio-dev \
        libboost-program-options-dev libfftw3-dev libsndfile1-dev libspdlog-dev \
        nlohmann-json3-dev pybind11-dev python3-dev python3-matplotlib python3-scipy
    local cuda=(-DCUDSP_CUDA=OFF) nvcc cards
    if [[ ${CUDSP_CUDA:-ON} != OFF ]]; then
        if nvcc=$(find_nvcc) || { install_cuda && nvcc=$(find_nvcc); }; then
            cuda=(-DCUDSP_CUDA=ON "-DCMAKE_CUDA_COMPILER=$nvcc")
            # Only for the cards that are here, if any.
            cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
                awk '$1 + 0 >= 7.5 { print $1 * 10 }' | sort -u | paste -sd ';') || true
            [[ -z $cards || -n ${CUDAARCHS:-} ]] || cuda+=("-DCMAKE_CUDA_ARCHITECTURES=$cards")
        else
            echo "No CUDA 12 or 13 toolkit for this driver: building without the GPU." >&2
        fi
    fi
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "${cuda[@]}" "$@"
}
