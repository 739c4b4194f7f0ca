#!/usr/bin/env bash
# Builds the Godot addon in build/godot/addons/gaskit. Run it as `scripts/bindings godot`.
#
#   (nothing)       builds, lints, tests and packages, for Linux and Windows
#   package         only makes the zip file, and prints its path
#   test [WORDS]    builds for Linux, and runs the suites, or the tests whose names have those words
#   bench           counts the instructions of a cast from GDScript, and from C
#   demo [--editor] plays the demo, or opens it in Godot's editor
#
# GODOT names Godot's editor, if that is not `godot`; see find-godot.sh. GASKIT_BUILD and GASKIT_WINDOWS_BUILD name
# build folders that have gaskit's static libraries, in place of build and build/windows.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh

here=bindings/godot
out=$PWD/build/godot
addon=$out/addons/gaskit
library=${GASKIT_BUILD:-build}
archives=(libgaskit.a src/content/libgaskit-content.a src/debugger/libgaskit-debugger.a)
passed=0
failed=0

# ---- Building ----

prepare() {
    need_to_build
    need_header civetweb.h libcivetweb-dev
    need_python_module clang.cindex python3-clang
    install_missing
    godot=$("$here/find-godot.sh")
    export GODOT_SILENCE_ROOT_WARNING=1

    # The interface is that of the Godot in hand, so no copy of it is kept.
    local version
    version=$("$godot" --headless --version)
    if [ "$version" != "$(cat "$out/api/version" 2>/dev/null)" ]; then
        mkdir -p "$out/api"
        (cd "$out/api" && isolated "$godot" --headless --dump-gdextension-interface --dump-extension-api >/dev/null)
        echo "$version" >"$out/api/version"
    fi
}

# build_library TARGET...
build_library() {
    [ -f "$library/build.ninja" ] || scripts/build build.ninja
    # A folder that was configured with no static libraries, or with no civetweb, is left as it is.
    if ! grep -q 'libgaskit-debugger\.a:' "$library/build.ninja"; then
        library=$out/library
        [ -f "$library/build.ninja" ] || meson setup "$library" -Ddefault_library=static -Dcontent=enabled \
            -Dcivetweb=enabled -Dtests=disabled -Darena=disabled >/dev/null
    fi
    ninja -C "$library" --quiet "$@" >&2
}

# build_extension SYSTEM LIBRARY_FOLDER OPTION...
build_extension() {
    local options=(-Dwerror=true -Dgodot_api="$out/api" -Dgaskit_build="$(realpath "$2")" "${@:3}")
    if [ "${options[*]}" != "$(cat "$out/$1/options" 2>/dev/null)" ]; then
        rm -rf "${out:?}/$1"
        meson setup "$out/$1" "$here" "${options[@]}" >/dev/null
        echo "${options[*]}" >"$out/$1/options"
    fi
    ninja -C "$out/$1" --quiet >&2
}

build_for_linux() {
    build_library "${archives[@]}"
    build_extension linux "$library"
    rm -rf "$addon"
    mkdir -p "$addon"/{bin,licenses}
    cp -r "$here/addon/." "$out/linux/gaskit.gdextension" "$addon"
    cp "$out/linux/libgaskit-godot.so" "$(cc -print-file-name=libcivetweb.so.1)" "$addon/bin"
    cp LICENSE "$addon/licenses/gaskit.txt"
    for package in libyaml-dev libjansson-dev libsodium-dev libutf8proc-dev libcivetweb-dev uthash-dev libsimde-dev; do
        cp "/usr/share/doc/$package/copyright" "$addon/licenses/${package%-dev}.txt"
    done
}

build_for_windows() {
    local mingw
    mingw=$(scripts/mingw)
    [ -n "${GASKIT_WINDOWS_BUILD:-}" ] || scripts/windows build "${archives[@]}"
    build_extension windows "${GASKIT_WINDOWS_BUILD:-build/windows}" --cross-file "$mingw/cross.ini"
    x86_64-w64-mingw32-strip -o "$addon/bin/libgaskit-godot.dll" "$out/windows/libgaskit-godot.dll"
    cp "$mingw/licenses/MinGW-w64.txt" "$addon/licenses"
}

package() {
    need_program zip zip
    install_missing
    strip "$addon/bin/libgaskit-godot.so"
    zip=$PWD/build/gaskit-godot-$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build).zip
    rm -f "$zip"
    (cd "$out" && zip -qr "$zip" addons)
}

# ---- Projects ----

# Runs a command with settings, caches and saves of its own, and stops it if it hangs.
isolated() {
    XDG_DATA_HOME=$out/home XDG_CONFIG_HOME=$out/home XDG_CACHE_HOME=$out/home GASKIT_GAMES=$out/home/games \
        timeout 900 "$@"
}

# Shows what a run of Godot's has printed, and fails, if that has failed or logged anything.
quietly() {
    local status=0
    isolated "$@" >"$out/last.log" 2>&1 || status=$?
    # Debian's release template logs this of Godot's own connections, as for any container, with no addon too.
    sed -i "/disconnect a nonexistent connection .* callable: ''\.$/,+1d" "$out/last.log"
    if [ $status = 0 ] && ! grep -qE 'ERROR|WARNING|FAILED' "$out/last.log"; then return; fi
    cat "$out/last.log" >&2
    return 1
}

# make_project NAME: a copy of that folder, with the addon copied in as a user would.
make_project() {
    rm -rf "${out:?}/$1"
    mkdir -p "$out/$1/.godot"
    cp -r "$here/$1/." "$here"/tests/launch.* "$out/addons" "$out/$1"
    printf '\n[application]\nrun/main_scene.template="res://launch.tscn"\n' >>"$out/$1/project.godot"
    if [ "$1" = tests ]; then
        cp bindings/common/fight/{content.yaml,script.txt} "$out/tests/fight"
        cp docs/godot.md "$out/tests"
    fi
    # Godot 4.6 crashes as it quits if a headless import has only just found an extension, whichever that is.
    echo res://addons/gaskit/gaskit.gdextension >"$out/$1/.godot/extension_list.cfg"
    quietly "$godot" --headless --path "$out/$1" --import
}

# Debian's release template, and what it needs, if find-godot.sh has unpacked those.
has_template() {
    system=$(dirname "$godot")/root
    [ -x "$system/usr/bin/godot-template-release" ]
}

# export_release NAME: exports that project as a user would, and sets `release` to the command that runs it.
# The template needs Debian's newer loader. That is copied in under the game's name, by which Godot finds the pack.
export_release() {
    local folder=$out/export-$1 libraries
    libraries=$(dirname "$system"/usr/lib/*-linux-gnu/libc.so.6)
    rm -rf "$folder"
    mkdir -p "$folder"
    echo "custom_template/release=\"$system/usr/bin/godot-template-release\"" >>"$out/$1/export_presets.cfg"
    quietly "$godot" --headless --path "$out/$1" --export-release Linux "$folder/game.x86_64"
    cp "$libraries"/ld-linux* "$folder/game"
    release=("$folder/game" --library-path "$libraries:$libraries/pulseaudio" "$folder/game.x86_64" --headless)
}

# ---- Checks ----

# check TITLE COMMAND...: counts one test. The command stops at its first failure.
check() {
    set +e
    (
        set -e
        "${@:2}"
    )
    local status=$?
    set -e
    if [ $status = 0 ]; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
    echo "$([ $status = 0 ] && echo 'ok    ' || echo FAILED) $1"
}

lint() {
    clang-format-14 --dry-run --Werror "$here"/src/*.[ch]
    shellcheck -x "$here"/*.sh
    MYPYPATH=bindings/common mypy --strict --cache-dir=build/mypy --no-error-summary "$here"/generate/*.py
    for project in tests demo; do
        quietly "$godot" --headless --path "$out/$project" --script "$PWD/$here/tests/lint.gd"
    done
}

tidy() {
    mkdir -p "$out/tidy"
    sed 's/"ccache /"/; s/ -mtls-dialect=gnu2//' "$out/linux/compile_commands.json" >"$out/tidy/compile_commands.json"
    printf '%s\n' "$here"/src/*.c | xargs -n 4 -P "$(nproc)" clang-tidy-14 -p "$out/tidy" --quiet 2>&1 |
        sed '/warnings\? generated/d'
}

# run_suites COMMAND...
# The tests make many errors on purpose, so Godot's log is shown only if it has not come to the end.
run_suites() {
    local status=0 counts
    build_library bindings/common/fight/fight
    GASKIT_FIGHT=$(realpath "$library/bindings/common/fight/fight") GASKIT_FIGHT_FOLDER=$PWD/bindings/common/fight \
        GASKIT_SCRIPT=res://run.gd isolated "$@" >"$out/tests.out" 2>"$out/tests.log" || status=$?
    grep -E '^(FAILED|    )' "$out/tests.out" || true
    counts=$(sed -n 's/^\([0-9]*\) passed, \([0-9]*\) failed$/\1 \2/p' "$out/tests.out")
    if [ -z "$counts" ] || [ $status -gt 1 ] || grep -qE 'leaked|still in use at exit' "$out/tests.log"; then
        tail -n 40 "$out/tests.log"
        failed=$((failed + 1))
    fi
    counts=${counts:-0 0}
    passed=$((passed + ${counts% *}))
    failed=$((failed + ${counts#* }))
}

# play_demo COMMAND...
play_demo() {
    GASKIT_SCRIPT=$PWD/$here/tests/play_demo.gd quietly "$@" --fixed-fps 60
    grep -q 'The demo has played' "$out/last.log"
}

play_released_demo() {
    export_release demo
    play_demo "${release[@]}"
}

# With no template, the editor's program runs the pack alone, and finds the libraries under its folder.
play_packed_demo() {
    local folder=$out/export-demo
    rm -rf "$folder"
    mkdir -p "$folder/addons/gaskit"
    quietly "$godot" --headless --path "$out/demo" --export-pack Linux "$folder/game.pck"
    cp -r "$addon/bin" "$folder/addons/gaskit"
    play_demo "$godot" --headless --path "$folder" --main-pack "$folder/game.pck" --script "$PWD/$here/tests/play_demo.gd"
}

needs_nothing_installed() {
    local own='^(lib[cm]\.so\.6|libpthread\.so\.0|ld-linux.*|libcivetweb\.so\.1)$'
    local windows='^(KERNEL32|msvcrt|ADVAPI32|WS2_32|bcrypt)\.dll$'
    local strays
    strays=$(
        objdump -p "$addon"/bin/*.so* | sed -n 's/ *NEEDED *//p' | grep -vE "$own" || true
        x86_64-w64-mingw32-objdump -p "$addon"/bin/*.dll | sed -n 's/.*DLL Name: //p' | grep -viE "$windows" || true
        nm -D --defined-only --extern-only "$addon/bin/libgaskit-godot.so" | grep -v ' gaskit_godot_init$' || true
    )
    [ -z "$strays" ] || { echo "$strays" && return 1; }
}

finish() {
    echo "$passed passed, $failed failed"
    [ $failed = 0 ]
}

# instructions OPERATIONS ARGUMENT...: callgrind's count for each.
instructions() {
    isolated valgrind --tool=callgrind --trace-children=yes --trace-children-skip='*callgrind_control*' \
        --callgrind-out-file=/dev/null "${@:2}" >"$out/last.log" 2>&1 || { cat "$out/last.log" >&2 && return 1; }
    echo "$(($(sed -n 's/.*Collected : //p' "$out/last.log" | sort -n | tail -n 1) / $1)) instructions"
}

# bench_godot TITLE COMMAND...
bench_godot() {
    local casts=10000 count
    for ability in InGDScript AsSteps; do
        count=$(GASKIT_SCRIPT=res://bench/cast.gd instructions $casts --instr-atstart=no "${@:2}" -- $ability $casts count)
        echo "$1, $ability: $count"
    done
}

bench() {
    need_program valgrind valgrind
    install_missing
    build_library gaskit-bench
    make_project tests
    echo "C: $(instructions 262144 --toggle-collect=cast "$library/gaskit-bench" cast)"
    bench_godot "The editor's program" "$godot" --headless --path "$out/tests" --script bench/cast.gd
    has_template || return 0
    export_release tests
    bench_godot "A release export" "${release[@]}"
}

everything() {
    need_program clang-format-14 clang-format-14
    need_program clang-tidy-14 clang-tidy-14
    need_program shellcheck shellcheck
    need_program mypy mypy
    build_for_windows
    package
    make_project tests
    make_project demo
    run_suites "$godot" --headless --path "$out/tests" --script run.gd
    check "the demo plays" play_demo "$godot" --headless --path "$out/demo" --script "$PWD/$here/tests/play_demo.gd"
    if has_template; then
        export_release tests
        run_suites "${release[@]}"
        check "the demo plays as a release export" play_released_demo
    else
        echo "There is no template, so no release export is tested."
        check "the demo plays from an exported pack" play_packed_demo
    fi
    check "the addon needs nothing installed, and shows only its entry" needs_nothing_installed
    check "format, shellcheck, mypy and GDScript's warnings" lint
    check "clang-tidy" tidy
    echo "The addon is in $zip"
    finish
}

case ${1:-all} in
all | package | test | bench | demo) ;;
*) echo "usage: scripts/bindings godot [package | test [WORDS] | bench | demo [--editor]]" >&2 && exit 2 ;;
esac
prepare
build_for_linux
case ${1:-all} in
all) everything ;;
package)
    build_for_windows
    package
    echo "$zip"
    ;;
test)
    make_project tests
    run_suites "$godot" --headless --path "$out/tests" --script run.gd -- "${@:2}"
    finish
    ;;
bench) bench ;;
demo)
    make_project demo
    # So that `gaskit edit`, and a text editor, change the files that the game has.
    rm -r "$out/demo/content"
    ln -s "$PWD/$here/demo/content" "$out/demo/content"
    exec "$godot" --path "$out/demo" "${@:2}"
    ;;
esac
