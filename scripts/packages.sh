# Finds and installs missing packages. Source it, call need_*, then install_missing.
# shellcheck shell=bash

missing=()

# Each takes the thing to look for, and the Debian package that has it.
need_program() {
    command -v "$1" >/dev/null || missing+=("${@:2}")
}

need_header() {
    echo "#include <$1>" | "${CC:-cc}" -E - >/dev/null 2>&1 || missing+=("$2")
}

need_library() {
    pkg-config --exists "$1" 2>/dev/null || missing+=("$2")
}

# Debian's modules are for its own Python, which need not be the first on the path.
need_python_module() {
    /usr/bin/python3 -c "import $1" 2>/dev/null || missing+=("$2")
}

need_to_build() {
    need_program cc gcc
    need_program c++ g++
    need_program meson meson
    need_program ninja ninja-build
    need_program pkg-config pkg-config
    need_header stdio.h libc6-dev
    need_header uthash.h uthash-dev
    need_header simde/simde-common.h libsimde-dev
    need_header cglm/cglm.h libcglm-dev
    need_library cmocka libcmocka-dev
    need_library yaml-0.1 libyaml-dev
    need_library jansson libjansson-dev
    need_library libsodium libsodium-dev
    need_library libutf8proc libutf8proc-dev
    need_library libenet libenet-dev
}

need_to_test() {
    need_program cmake cmake
    need_program git git
    need_python_module jsonschema python3-jsonschema
    need_python_module yaml python3-yaml
}

need_arena() {
    need_library sdl2 libsdl2-dev
    need_library SDL2_ttf libsdl2-ttf-dev
    need_library libpng libpng-dev
    [ -n "$(find /usr/share/fonts -name DejaVuSans-Bold.ttf 2>/dev/null)" ] ||
        missing+=(fonts-dejavu-core)
}

need_editor() {
    need_header civetweb.h libcivetweb-dev
    need_program node nodejs
    need_program npm npm
}

need_sanitizers() {
    need_program clang-14 clang-14
    compgen -G '/usr/lib/llvm-14/lib/clang/*/lib/linux/libclang_rt.asan*' >/dev/null ||
        missing+=(libclang-rt-14-dev)
}

install_missing() {
    [ ${#missing[@]} -gt 0 ] || return 0
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]}" >/dev/null; then
        echo "Install these first (their Debian names): ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    missing=()
}
