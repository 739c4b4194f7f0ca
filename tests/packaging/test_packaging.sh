#!/usr/bin/env bash
# The libraries as users get them: installed from a release archive, and as a subproject from git.
#
# .ci/run puts these two builds to a second use. If GASKIT_SIMULATIONS names a folder, they stop at a
# warning, and each leaves its gaskit-simulate there. GASKIT_SUBPROJECT_FLAGS are the second one's C flags.
set -u
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit
simulations=${GASKIT_SIMULATIONS:-}
simulate=tests/simulation/gaskit-simulate
werror=false
[ -z "$simulations" ] || werror=true

# An archive is made from a commit, and the checkout may have changes, or be no repository.
makes_an_archive() {
    mkdir upstream && tar -C "$root" --anchored --exclude=./.git --exclude='./build*' -c . | tar -C upstream -x --no-same-owner &&
        git -C upstream init -q && git -C upstream add . &&
        git -C upstream -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Release &&
        meson setup dist upstream -Dtests=disabled -Darena=disabled -Dcontent=disabled -Denet=disabled &&
        meson dist -C dist --no-tests --formats gztar
}
check "meson dist makes an archive" makes_an_archive

installs_from_the_archive() {
    tar -xf dist/meson-dist/gaskit-*.tar.gz &&
        meson setup release gaskit-*/ -Dbuildtype=plain -Dtests=disabled -Darena=disabled -Dextras=false -Dwerror=$werror &&
        meson install -C release --destdir "$scratch/stage"
}
check "it installs from that" installs_from_the_archive
libraries=$(dirname "$(find stage -name libgaskit.so)")
export PKG_CONFIG_PATH=$scratch/$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$scratch/stage
export LD_LIBRARY_PATH=$scratch/$libraries

# builds_with COMPILER STANDARD EXAMPLE PACKAGE [FLAG]
builds_with() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs ${5:+--static} "$4")
    [[ "${flags[*]}" = *-ffp-contract=off* ]] &&
        "$1" -std="$2" -Wall -Wextra -Wpedantic -Werror -DEXAMPLES_FOLDER="\"$root/examples\"" \
            "$root/examples/$3" "${flags[@]}" ${5:+"$5"} -o program && ./program
}
check "a C program links through pkg-config" builds_with cc c11 03_ability.c gaskit
check "and statically" builds_with cc c11 03_ability.c gaskit -static
check "and with content" builds_with cc c11 08_content.c gaskit-content
check "a C++17 program links" builds_with c++ c++17 07_cpp.cpp gaskit

# lists_in_cpp COMPILER
lists_in_cpp() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs gaskit)
    "$1" -std=c++17 -O2 -Wall -Wpedantic -Werror "$root/tests/packaging/lists.cpp" "${flags[@]}" -o program && ./program &&
        gives 1 items_must_be_constant_or_use_GAS_ARRAY \
            "$1" -std=c++17 -fsyntax-only -DNOT_CONSTANT "$root/tests/packaging/lists.cpp" "${flags[@]}"
}
check "in C++, lists of constants last, others do not compile, and a throw can be survived" lists_in_cpp c++

# routines_in COMPILER LANGUAGE STANDARD
routines_in() {
    local flags compile=("$1" -x "$2" -std="$3" -O2 -Wall -Wpedantic -Wshadow "$root/tests/packaging/routine.c")
    read -ra flags < <(pkg-config --cflags --libs gaskit)
    "${compile[@]}" -Werror "${flags[@]}" -o program && ./program &&
        gives 1 "blow" "${compile[@]}" -DLOCAL_ACROSS_A_WAIT "${flags[@]}" &&
        gives 1 "list_in_GAS_END_OF_the_wait_rested" "${compile[@]}" -DWAIT_NOT_LISTED "${flags[@]}" &&
        gives 1 "const char" "${compile[@]}" -DPOINTER_IN_STATE "${flags[@]}"
}
check "a routine is C11, and its mistakes do not compile" routines_in cc c c11
check "and C++17" routines_in c++ c++ c++17

loads_a_plugin() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs gaskit)
    cc -shared -fPIC "$root/examples/plugin/plugin.c" "${flags[@]}" -o game.so &&
        "$(find stage -type f -name gaskit)" run "$root/examples/plugin/duel.yaml" --plugin game.so
}
check "the installed command loads a plugin" loads_a_plugin

# ENet is optional, and need not have a static library.
transport=$libraries/libgaskit-enet.so
links_the_transport() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs gaskit-enet)
    cc -std=c11 -D_XOPEN_SOURCE=700 "$root"/examples/dedicated/{server,game}.c "${flags[@]}" -o program &&
        gives 1 "is neither an IPv4 address nor" ./program 0 2 1 ::1 &&
        pkg-config --static --libs gaskit-enet | grep -w -- -lenet &&
        ! cc -M "$root/include/gaskit/enet.h" | grep -F enet/enet.h
}
if [ -f "$transport" ]; then
    check "the dedicated server links, and sees none of ENet's headers" links_the_transport
else
    skip "the dedicated server links" "libgaskit-enet is not built"
fi

debugger=$libraries/libgaskit-debugger.so
links_the_debugger() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs gaskit-debugger gaskit-content)
    cc -std=c11 -D_XOPEN_SOURCE=700 "$root/tests/inspect/crowd.c" "${flags[@]}" -o program &&
        gives 2 "it needs a file and a count" ./program
}
if [ -f "$debugger" ]; then
    check "a game links the debugger" links_the_debugger
else
    skip "a game links the debugger" "libgaskit-debugger is not built"
fi

agrees_on_its_version() {
    gives 0 "gaskit $(pkg-config --modversion gaskit)" "$(find stage -path '*/bin/gaskit')" --version
}
check "the headers and the build have one version" agrees_on_its_version

version=$(pkg-config --modversion gaskit)

# names_in KIND FILE: gaskit's libraries among its SONAME or NEEDED entries, in order, on one line.
names_in() {
    objdump -p "$2" | awk -v kind="$1" '$1 == kind && $2 ~ /^libgaskit/ { print $2 }' | LC_ALL=C sort | xargs
}

sonames_have_the_whole_version() {
    local library
    [[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]] || return
    for library in "$libraries"/libgaskit*.so; do
        [ "$(names_in SONAME "$library")" = "${library##*/}.$version" ] || return
    done
    # A link such as libgaskit.so.2 would be shared by two releases.
    ! find "$libraries" -name 'libgaskit*.so.*' ! -name "*.so.$version" | grep .
}
check "each soname has the whole version" sonames_have_the_whole_version

need_exactly_this_runtime() {
    local library package
    for library in "$libraries"/libgaskit-*.so; do
        package=$(basename "$library" .so) package=${package#lib}
        [ "$(names_in NEEDED "$library")" = "libgaskit.so.$version" ] &&
            pkg-config --exact-version="$version" "$package" &&
            pkg-config --print-requires "$package" | grep -Fx "gaskit = $version" || return
    done
}
check "the other libraries, and their pkg-config files, need exactly this runtime" need_exactly_this_runtime

# builds_with_cmake STATIC
builds_with_cmake() {
    mkdir -p cmake && cp "$root"/examples/{03_ability.c,07_cpp.cpp,08_content.c,example.h} cmake &&
        cat >cmake/CMakeLists.txt <<CMAKE &&
cmake_minimum_required(VERSION 3.16)
project(game C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(gaskit 1.0 REQUIRED COMPONENTS content)
add_executable(ability 03_ability.c)
add_executable(cpp 07_cpp.cpp)
add_executable(content 08_content.c)
target_compile_definitions(content PRIVATE EXAMPLES_FOLDER="$root/examples")
target_link_libraries(ability gaskit::gaskit)
target_link_libraries(cpp gaskit::gaskit)
target_link_libraries(content gaskit::content)
CMAKE
        cmake -S cmake -B "cmake/$1" -G Ninja -Dgaskit_STATIC="$1" -DCMAKE_PREFIX_PATH="$scratch/stage/usr/local" &&
        ninja -C "cmake/$1" && grep -F -- -ffp-contract=off "cmake/$1/build.ninja" &&
        "cmake/$1/ability" && "cmake/$1/cpp" && "cmake/$1/content"
}
check "C and C++17 programs link through CMake" builds_with_cmake OFF
check "and load only this release" \
    test "$(names_in NEEDED cmake/OFF/content)" = "libgaskit-content.so.$version libgaskit.so.$version"
unset LD_LIBRARY_PATH
check "they link statically too" builds_with_cmake ON
unset PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR

# cmake_finds REQUEST
cmake_finds() {
    rm -rf request && mkdir request &&
        printf 'cmake_minimum_required(VERSION 3.19)\nproject(game C)\nfind_package(gaskit %s REQUIRED)\n' "$1" >request/CMakeLists.txt &&
        cmake -S request -B request/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/stage/usr/local"
}
cmake_compares_versions() {
    local refusal='requested version'
    cmake_finds "$version EXACT" && cmake_finds "1.0...$version" &&
        gives 1 "$refusal" cmake_finds "1.0.0 EXACT" &&
        gives 1 "$refusal" cmake_finds "1.0...<$version" &&
        gives 1 "$refusal" cmake_finds "${version%.*}.$((${version##*.} + 1))"
}
check "CMake takes this release for an older one, unless EXACT or a range forbids it" cmake_compares_versions

headers_stand_alone() {
    local header
    for header in "$root"/include/gaskit/*.h; do
        cc -std=c11 -Wall -Wextra -Wconversion -Wpedantic -Werror -fsyntax-only -include "$header" -x c - <<<'int x;' &&
            c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -include "$header" -x c++ - <<<'int x;' || return
    done
}
check "each header compiles alone, as C11 and as C++17" headers_stand_alone

exports_what_is_declared() {
    local optional=()
    [ ! -f "$transport" ] || optional=(-include "$root/include/gaskit/enet.h")
    [ ! -f "$debugger" ] || optional+=(-include "$root/include/gaskit/debugger.h")
    diff <(nm -D --defined-only "$libraries"/libgaskit*.so | awk 'NF == 3 { print $3 }' | sort) \
        <(cc -E -P -DGAS_INLINE=GAS_API -DGAS_NO_SIMD -include "$root/include/gaskit/gaskit.h" -include "$root/include/gaskit/gltf.h" "${optional[@]}" "$root/include/gaskit/simulator.h" | tr '\n' ' ' |
            grep -oP 'visibility\("default"\)\)\)[^(]*?\K\w+(?=\()' | sort -u)
}
check "the libraries export every public function, inline ones too, and nothing else" exports_what_is_declared

works_as_a_subproject() {
    mkdir -p game/subprojects && cp "$root"/examples/{03_ability.c,example.h} game &&
        printf '[wrap-git]\nurl = file://%s\nrevision = head\n' "$scratch/upstream" >game/subprojects/gaskit.wrap &&
        echo "project('game', 'c')
gaskit = dependency('gaskit', fallback: 'gaskit', default_options: ['content=disabled', 'default_library=static'])
executable('game', '03_ability.c', dependencies: gaskit)" >game/meson.build &&
        meson setup game/build game --force-fallback-for=gaskit -Dbuildtype=plain \
            -Dgaskit:simd=false -Dgaskit:werror=$werror -Dc_args="${GASKIT_SUBPROJECT_FLAGS:-}" &&
        ninja -C game/build && game/build/game
}
check "it builds as a subproject from a git URL, with no content library and no SIMD" works_as_a_subproject

gives_the_transport_to_a_parent() {
    cp "$root"/examples/dedicated/{bot.c,game.c,game.h,process.h} game &&
        echo "executable('bot', 'bot.c', 'game.c', dependencies: dependency('gaskit-enet'))" >>game/meson.build &&
        ninja -C game/build && gives 2 Usage game/build/bot
}
if [ -f "$transport" ]; then
    check "and gives its parent gaskit-enet" gives_the_transport_to_a_parent
fi

leaves_its_simulations() {
    meson configure release -Dextras=true && ninja -C release $simulate &&
        cp release/$simulate "$simulations/release" &&
        mkdir game/tests && cp -r "$root"/tests/{simulation,support} game/tests &&
        echo "cc = meson.get_compiler('c')
lenient_args = []
program_dep = gaskit
subdir('tests/simulation')" >>game/meson.build &&
        ninja -C game/build $simulate && cp game/build/$simulate "$simulations/subproject"
}
if [ -n "$simulations" ]; then
    check "each build makes the simulation" leaves_its_simulations
fi
