#!/usr/bin/env bash
# The archive that GASKIT_ARCHIVE names, as a Korean user gets it: on a new Windows, with nothing else installed.
set -u
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
# shellcheck source=scripts/wine.sh
. "$root/scripts/wine.sh"
if [ -z "${GASKIT_ARCHIVE:-}" ]; then
    skip "the archive works" "scripts/windows makes it"
    exit
fi

export LOCPATH=$scratch
localedef -i ko_KR -f UTF-8 "$LOCPATH/ko_KR.UTF-8"
trap 'stop_wine; rm -rf "$scratch"; echo "1..$checks"' EXIT
start_wine ko_KR.UTF-8 2>/dev/null || exit

name=$(basename "$GASKIT_ARCHIVE" .zip)
version=$(cut -d - -f 2 <<<"$name")
home="C:\\users\\$USER"
mkdir -p "$wine_home"/{"받은 파일","내 게임/규칙"}
LC_ALL=C unzip -q "$GASKIT_ARCHIVE" -d "$wine_home/받은 파일"
kit="$wine_home/받은 파일/$name"
examples=$kit/share/doc/gaskit/examples
gaskit=(wine "$home\\받은 파일\\$name\\bin\\gaskit.exe")
cd "$wine_home/내 게임" || exit

# ---- The command ----

needs_only_windows() {
    local own="libgaskit(-[a-z]+)?-$version" windows='advapi32|bcrypt|kernel32|msvcrt|shell32|winmm|ws2_32'
    x86_64-w64-mingw32-objdump -p "$kit"/bin/* | sed -n 's/^\tDLL Name: //p' >"$scratch/needed" &&
        grep -qi kernel32 "$scratch/needed" && ! grep -viE "^($own|$windows)\.dll$" "$scratch/needed"
}
check "its programs need only each other, and DLLs that every Windows has" needs_only_windows
check "it has the licences of what it holds" \
    ls "$kit"/licenses/{gaskit,libyaml,Jansson,libsodium,utf8proc,ENet,civetweb,uthash,SIMDe,MinGW-w64,editor}.txt
check "the command runs" gives 0 "gaskit $version" "${gaskit[@]}" --version

echo 'attribute_sets: {능력치: {체력: 10}}' >규칙/능력치.yaml
cat >규칙/독🧪.yaml <<'YAML'
include: 능력치.yaml
effects: {독: {duration: 9, period: 1, modifiers: {attribute: 체력, add: -1}}}
YAML
cat >전투.yaml <<'YAML'
include: [규칙\독🧪.yaml, 규칙/../규칙/능력치.YAML]
scenario: {actors: {용사: {sets: 능력치}}, script: [{apply: 독}, {advance: 1.5}]}
YAML
check "it plays Korean content, and knows a file by any spelling" gives 0 "용사's 체력 goes from 10 to 9" \
    "${gaskit[@]}" run "$home\\내 게임\\전투.yaml" --save 저장.gsave --report 보고서.html
check "its lines end as they do on Linux" test "$(tr -dc '\r' <"$scratch/out" | wc -c)" = 0
check "it has written the report" grep -q 용사 보고서.html
check "and goes on from the save" gives 0 "   2.000  " "${gaskit[@]}" run 전투.yaml --load 저장.gsave
check "a save does not replace its scenario under another spelling" gives 2 "over the scenario" \
    "${gaskit[@]}" run 전투.yaml --save "$home\\내 게임\\전투.YAML"

checks_as_one_file() {
    gives 0 "전투.yaml: ok" "${gaskit[@]}" check "$home\\내 게임\\" && [ "$(wc -l <"$scratch/out")" = 1 ]
}
check "a folder is checked, with included files as part of their includers" checks_as_one_file
check "wildcards are expanded, which the shell does not do" gives 0 "독🧪.yaml: ok" "${gaskit[@]}" check '규칙\*.yaml'
check "a missing file is named" gives 2 "없음.yaml: No such file" "${gaskit[@]}" run 없음.yaml
check "so is a folder in place of a file" gives 2 "규칙: Is a directory" "${gaskit[@]}" run 규칙

works_past_260_characters() {
    local deep
    deep=$(printf '아주-깊은-폴더-0123456789/%.0s' {1..16})
    # Wine cannot tell the true spelling of so long a path.
    mkdir -p "$deep" && cp -r 규칙 "$deep" && sed 's/, 규칙.*]/]/' 전투.yaml >"${deep}전투.yaml" &&
        gives 0 "${deep}전투.yaml: ok" "${gaskit[@]}" check "${deep%%/*}" &&
        "${gaskit[@]}" run "${deep}전투.yaml" --save "${deep}저장.gsave" && cmp "${deep}저장.gsave" first.gsave
}
"${gaskit[@]}" run 전투.yaml --quiet --save first.gsave >/dev/null
check "paths may be longer than 260 characters" works_past_260_characters

# Each gives other bits in some C library. MinGW's round(0.49999999999999994) is 1.
calls_only_exact_mathematics() {
    x86_64-w64-mingw32-nm --undefined-only "$kit"/lib/libgaskit{,-content}.a >"$scratch/called" && grep -qw fmod "$scratch/called" &&
        ! grep -E ' (sqrt|(l?l?round|fma|hypot|cbrt|pow|exp2?|log(2|10|1p)?|a?(sin|cos|tan)h?|atan2)[fl]?)$' "$scratch/called"
}
check "the libraries leave no rounding to the C library" calls_only_exact_mathematics

# ---- A user's programs ----

compile=(x86_64-w64-mingw32-gcc -std=c11 -Wall -Wextra -Wpedantic -Werror -ffp-contract=off -I"$kit/include" -L"$kit/lib"
    -DEXAMPLES_FOLDER="\"C:/users/$USER/받은 파일/$name/share/doc/gaskit/examples\"")

with_dlls() {
    WINEPATH="$home\\받은 파일\\$name\\bin" wine "$@"
}

links_to_the_dlls() {
    "${compile[@]}" "$examples/08_content.c" -lgaskit-content -lgaskit -o 게임.exe && with_dlls 게임.exe && ! wine 게임.exe
}
check "a program links to the DLLs, and loads content from the user's folder" links_to_the_dlls

links_statically() {
    local flags
    # pkg-config's output cannot hold a space.
    ln -s "$kit" kit && read -ra flags < <(PKG_CONFIG_LIBDIR=kit/lib/pkgconfig pkg-config --static --libs gaskit-content gaskit-enet) &&
        "${compile[@]}" -static "$examples/08_content.c" "${flags[@]}" -o alone.exe && wine alone.exe &&
        "${compile[@]}" -static "$examples"/dedicated/{bot,game}.c "${flags[@]}" -o bot.exe && gives 2 Usage wine bot.exe
}
check "or statically through pkg-config, and then needs nothing beside it" links_statically

takes_a_path_from_main() {
    "${compile[@]}" "$root/tests/windows/from_main.c" -lgaskit -o from_main.exe &&
        gives 0 "kept, by a path of 4 bytes" with_dlls from_main.exe 옛날 && [ -f 옛날 ]
}
check "a path in the user's code page works too" takes_a_path_from_main

loads_a_plugin() {
    "${compile[@]}" -shared "$examples/plugin/plugin.c" -lgaskit -o 규칙/게임.dll &&
        gives 0 "knight's Health goes from 100 to 20" "${gaskit[@]}" run kit/share/doc/gaskit/examples/plugin/duel.yaml --plugin '규칙\게임.dll'
}
check "the command loads a plugin" loads_a_plugin

# builds_with_cmake STATIC
builds_with_cmake() {
    cat >CMakeLists.txt <<CMAKE &&
cmake_minimum_required(VERSION 3.16)
project(game C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(gaskit $version REQUIRED COMPONENTS content enet)
add_executable(cpp "$examples/07_cpp.cpp")
add_executable(content "$examples/08_content.c")
add_executable(bot "$examples/dedicated/bot.c" "$examples/dedicated/game.c")
target_compile_definitions(content PRIVATE EXAMPLES_FOLDER="kit/share/doc/gaskit/examples")
target_link_libraries(cpp gaskit::gaskit -static)
target_link_libraries(content gaskit::content)
target_link_libraries(bot gaskit::enet)
CMAKE
        cmake -S . -B "$1" -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
            -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ -Dgaskit_STATIC="$1" -DCMAKE_PREFIX_PATH="$kit" &&
        ninja -C "$1" && "$2" "$1/cpp.exe" && "$2" "$1/content.exe" && gives 2 Usage "$2" "$1/bot.exe"
}
check "C and C++17 programs link through CMake" builds_with_cmake OFF with_dlls
check "and statically" builds_with_cmake ON wine

# Structs are laid out and passed as MSVC does it. Only the C library's headers and start-up code are MinGW's.
links_as_msvc_would() {
    local mingw=/usr/x86_64-w64-mingw32/lib
    clang-14 --target=x86_64-pc-windows-msvc -fgnuc-version=4.2.1 -std=c11 -mno-stack-arg-probe -isystem /usr/share/mingw-w64/include \
        -D__USE_MINGW_ANSI_STDIO=0 -I"$kit/include" -DEXAMPLES_FOLDER='"kit/share/doc/gaskit/examples"' -c "$examples/08_content.c" -o msvc.obj &&
        echo 'int _fltused; int main(void); void exit(int); void start(void) { exit(main()); }' |
        clang-14 --target=x86_64-pc-windows-msvc -w -x c -c - -o start.obj &&
        lld-link-14 /entry:start /subsystem:console /nodefaultlib msvc.obj start.obj "$kit"/lib/gaskit{,-content}.lib $mingw/libmsvcrt.a /out:msvc.exe &&
        diff <(with_dlls msvc.exe) <(with_dlls 게임.exe) && with_dlls msvc.exe
}
check "a program for MSVC's ABI links to the .lib files, and plays the same" links_as_msvc_would

# Its macros take such names as near, far, small, interface, min and max.
headers_go_with_windows_h() {
    local own=("$kit"/include/gaskit/*.h) order
    for order in "windows.h ${own[*]##*/}" "${own[*]##*/} windows.h"; do
        tr ' ' '\n' <<<"$order" | sed 's/.*/#include <&>/' >both.c &&
            "${compile[@]}" -I"$kit/include/gaskit" -fsyntax-only both.c &&
            x86_64-w64-mingw32-g++ -std=c++17 -Wall -Werror -I"$kit/include/gaskit" -fsyntax-only -x c++ both.c || return
    done
}
check "the headers go before or after windows.h" headers_go_with_windows_h

# ---- The editor, and a game that it watches. Both end with this Windows. ----

mkdir 편집 && cp -r 규칙 "$examples/balance" 편집 && sed 's/, 규칙.*]/]/' 전투.yaml >편집/전투.yaml
read -r address < <("${gaskit[@]}" edit 편집 --no-open --port 0 --plugin '규칙\게임.dll' 2>"$scratch/edit.log")

# answers TEXT ENDPOINT [BODY]
answers() {
    cat "$scratch/edit.log"
    gives 0 "$1" curl --silent --show-error --noproxy '*' --max-time 120 ${3:+--data "$3"} "$address$2"
}
check "the editor serves its page" answers "<html" ""
check "it lists Korean files" answers '"규칙/독🧪.yaml"' api/files '{"stamps": {}}'

saves_a_file() {
    answers version api/save "{\"path\": \"새 폴더/새.yaml\", \"bytes\": \"$(echo 'tags: New' | base64)\"}" &&
        grep -x 'tags: New' '편집/새 폴더/새.yaml'
}
check "it saves one" saves_a_file
check "it plays a scenario in a worker" answers '"failures":0' api/run '{"path": "전투.yaml", "seed": "0"}'
check "and simulates a fight" answers '"results"' api/simulate '{"path": "balance/duel.yaml", "runs": "20"}'

watches_a_game() {
    local state game
    "${compile[@]}" "$root/tests/windows/watched.c" -lgaskit-debugger -lgaskit -o watched.exe || return
    read -r state < <(while echo; do sleep 0.05; done | with_dlls watched.exe)
    echo "$state" && answers Watched api/games '{}' && game=$(grep -oP '"id": ?"\K[^"]+' "$scratch/out") &&
        answers '"answer"' api/ask "{\"game\": \"$game\", \"request\": \"view\"}"
}
check "it finds a running game through the user's folder, and hears from it" watches_a_game
