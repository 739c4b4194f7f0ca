#!/usr/bin/env bash
# The command and the libraries use nothing that MSVC lacks, as far as clang in MSVC's mode can tell.
# MSVC itself is not run. Usage: test_like_msvc.sh BUILD_FOLDER, of a build for Windows.
set -u
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit
dependencies=$("$root/scripts/mingw")/include
folders=("$root"/{include,tags,effects,abilities,src})

msvc=(clang-14 --target=x86_64-pc-windows-msvc -fms-compatibility-version=19.29 -fgnuc-version=4.2.1 -std=c11
    -DYAML_DECLARE_STATIC -DSODIUM_STATIC -DUTF8PROC_STATIC -DGAS_BUILDING_SHARED)

# A source finds those headers, empty since they have been read, and no others.
mkdir headers
sed -n 's/^#include <\(.*\)>/\1/p' "$root/tests/windows/like_msvc.h" | while read -r header; do
    install -D /dev/null "headers/$header"
done
# Its sources configure this one before they include it.
cp "$dependencies/uthash.h" headers

precompiles() {
    local kind
    {
        cat "$root/tests/windows/like_msvc.h"
        grep -rhoE '\b__builtin_\w+' "${folders[@]}" | sort -u | sed 's/^/#pragma GCC poison /'
    } >prelude.h
    for kind in WITH_WINDOWS WITHOUT_WINDOWS; do
        "${msvc[@]}" -w -D$kind -isystem /usr/share/mingw-w64/include -isystem "$dependencies" -x c-header prelude.h -o $kind.pch || return
    done
}
check "the system's headers are read" precompiles

# compiles KIND SOURCE...
compiles() {
    printf '%s\0' "${@:2}" | xargs -0 -n 64 -P "$(nproc)" "${msvc[@]}" -fsyntax-only -D"$1" -include-pch "$1.pch" -nostdinc \
        -isystem headers -I"$root/include" -I"$root/src" -I"$root" -I"$build/src" "${texts[@]}" \
        -Werror -Wall -Wextra -Wpedantic -Wgnu -Wvla -Wno-missing-field-initializers -Wno-missing-braces -Wno-sign-compare -Wno-unused-function
}

sources() {
    python3 - "$build" "${folders[@]}" <<'PYTHON'
import json, os, sys
with open(sys.argv[1] + "/compile_commands.json", encoding="utf-8") as commands:
    files: set[str] = {os.path.normpath(os.path.join(row["directory"], row["file"])) for row in json.load(commands)}
print("\n".join(sorted(file for file in files if file.startswith(tuple(folder + "/" for folder in sys.argv[2:])))))
PYTHON
}
# What the build defines as text, such as a folder. Any text will do.
mapfile -t texts < <(grep -oE -- '-D\w+=\\"' "$build/compile_commands.json" | sed 's/\\"/"text"/' | sort -u)
mapfile -t all < <(sources)
mapfile -t with_windows < <(grep -lE '<windows\.h>|"(addresses|socket)\.h"' "${all[@]}")
mapfile -t plain < <(printf '%s\n' "${all[@]}" | grep -vxFf <(printf '%s\n' "${with_windows[@]}"))

check "the sources are found" test ${#plain[@]} -gt 300 -a ${#with_windows[@]} -gt 3
check "those that call Windows compile" compiles WITH_WINDOWS "${with_windows[@]}"
check "and so do the others" compiles WITHOUT_WINDOWS "${plain[@]}"

has_no_static_bounds() {
    ! grep -rnE --include='*.[ch]' '\[ *(static|restrict|const) ' "${folders[@]}"
}
check "no parameter has a qualifier in its brackets, which clang takes even in this mode" has_no_static_bounds

# refuses TEXT CODE
refuses() {
    echo "$2" >bad.c && gives 123 "$1" compiles WITHOUT_WINDOWS bad.c
}
check "the check refuses a header of POSIX" refuses "not found" '#include <unistd.h>'
check "an array of variable length" refuses "variable length" 'int f(int n) { int a[n]; return a[0] = n; }'
check "an attribute" refuses poisoned '__attribute__((cold)) void f(void);'
check "a statement as an expression" refuses "GNU statement" 'int f(void) { return ({ 1; }); }'
check "and arithmetic on void *" refuses "GNU extension" 'void *f(void *p) { return p + 1; }'
