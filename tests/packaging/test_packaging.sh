#!/usr/bin/env bash
# The libraries as users get them: installed, and as a subproject. Usage: test_packaging.sh BUILD
set -u
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

check "it installs" meson install -C "$build" --no-rebuild --destdir "$scratch/stage"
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

# ENet is optional, and need not have a static library.
transport=$libraries/libgaskit-enet.so
links_the_transport() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs gaskit-enet)
    cc -std=c11 -D_XOPEN_SOURCE=700 "$root"/examples/dedicated/{server,game}.c "${flags[@]}" -o program &&
        gives 1 "is not an IPv4 address" ./program 0 2 1 ::1 &&
        pkg-config --static --libs gaskit-enet | grep -w -- -lenet &&
        ! cc -M "$root/include/gaskit/enet.h" | grep -F enet/enet.h
}
if [ -f "$transport" ]; then
    check "the dedicated server links, and sees none of ENet's headers" links_the_transport
else
    skip "the dedicated server links" "libgaskit-enet is not built"
fi
unset PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR LD_LIBRARY_PATH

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
    diff <(nm -D --defined-only "$libraries"/libgaskit*.so | awk 'NF == 3 { print $3 }' | sort) \
        <(cc -E -P -DGAS_INLINE=GAS_API -DGAS_NO_SIMD -include "$root/include/gaskit/gaskit.h" -include "$root/include/gaskit/gltf.h" "${optional[@]}" "$root/include/gaskit/simulator.h" | tr '\n' ' ' |
            grep -oP 'visibility\("default"\)\)\)[^(]*?\K\w+(?=\()' | sort -u)
}
check "the libraries export every public function, inline ones too, and nothing else" exports_what_is_declared

works_as_a_subproject() {
    mkdir -p game/subprojects && ln -s "$root" game/subprojects/gaskit && cp "$root"/examples/{03_ability.c,example.h} game &&
        echo "project('game', 'c')
gaskit = dependency('gaskit', fallback: 'gaskit', default_options: ['content=disabled', 'default_library=static'])
executable('game', '03_ability.c', dependencies: gaskit)" >game/meson.build &&
        meson setup game/build game --force-fallback-for=gaskit -Dbuildtype=plain && ninja -C game/build && game/build/game
}
check "it builds as a subproject, with no content library" works_as_a_subproject

gives_the_transport_to_a_parent() {
    cp "$root"/examples/dedicated/{bot.c,game.c,game.h,process.h} game &&
        echo "executable('bot', 'bot.c', 'game.c', dependencies: dependency('gaskit-enet'))" >>game/meson.build &&
        ninja -C game/build && gives 2 Usage game/build/bot
}
if [ -f "$transport" ]; then
    check "and gives its parent gaskit-enet" gives_the_transport_to_a_parent
fi
