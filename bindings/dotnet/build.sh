#!/usr/bin/env bash
# Builds the C# binding in build/dotnet, after installing what it needs.
#
#   scripts/bindings dotnet          lints it, makes the packages, and tests those
#   scripts/bindings dotnet pack     only makes the packages, in build/dotnet/packages
#   scripts/bindings dotnet bench    counts the instructions of a cast, and times it, in C and in C#
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh
# shellcheck source=scripts/wine.sh
. scripts/wine.sh

here=bindings/dotnet
work=$PWD/build/dotnet
cache=${XDG_CACHE_HOME:-$HOME/.cache}/gaskit
version=$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build)
nupkg=$work/packages/Gaskit.$version.nupkg
tgz=$work/packages/gaskit-unity-$version.tgz
passed=0 failed=0

export GaskitVersion=$version DOTNET_CLI_HOME=$work/home DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# No build server outlives the script.
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false

# ---- Tools ----

# from_conda FOLDER FILE ARGUMENT...: installs once for each user. FILE shows that it has been done.
from_conda() {
    [ ! -e "$1/$2" ] || return 0
    command -v micromamba >/dev/null || { echo "Install micromamba first: it brings .NET from conda-forge." >&2 && exit 2; }
    echo "Installing .NET in $1" >&2
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:3}" >&2
}

install_tools() {
    need_to_build
    need_python_module clang.cindex python3-clang
    need_program clang-14 clang-14
    install_missing
    # Later SDKs have no reference assemblies for .NET Standard, and would fetch them.
    sdk=$cache/dotnet-sdk-8
    from_conda "$sdk" lib/dotnet/dotnet 'dotnet-sdk=8'
    export DOTNET_ROOT=$sdk/lib/dotnet
}

install_test_tools() {
    need_wine
    need_program mypy mypy
    need_program mono mono-runtime
    compgen -G '/usr/lib/mono/*/Facades/netstandard.dll' >/dev/null || missing+=(mono-devel)
    install_missing
    # Under Wine 8, .NET 8 crashes at the second exception that any program throws.
    windows_runtime=$cache/dotnet-windows-10
    from_conda "$windows_runtime" dotnet/dotnet.exe --platform win-64 --no-deps 'dotnet-runtime=10'
}

# The SDK needs the OpenSSL that has come with it. What it builds runs without.
sdk() {
    LD_LIBRARY_PATH=$sdk/lib "$DOTNET_ROOT/dotnet" "$@"
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/last.log" 2>&1 || { cat "$work/last.log" && return 1; }
}

# ---- Packages ----

# build_native FOLDER FILE RUNTIME STRIP BUILDER...
build_native() {
    "${@:5}" build.ninja
    grep -q gaskit_native "$1/build.ninja" || quietly meson configure "$1" -Ddotnet=true
    "${@:5}" "$here/$2"
    mkdir -p "$work/native/$3/native"
    "$4" -o "$work/native/$3/native/$2" "$1/$here/$2"
}

write_notices() {
    local licence
    for licence in "$(scripts/mingw)"/licenses/*.txt; do
        printf '==== %s ====\n\n%s\n\n' "$(basename "$licence" .txt)" "$(cat "$licence")"
    done >"$work/THIRD-PARTY-NOTICES.txt"
}

pack() {
    # NuGet would go on using the copy that it has installed, since the version is the same.
    rm -rf "$work"/{packages,installed}
    mkdir -p "$work/packages"
    build_native build libgaskit_native.so linux-x64 strip scripts/build
    build_native build/windows gaskit_native.dll win-x64 x86_64-w64-mingw32-strip scripts/windows build
    write_notices
    PYTHONPATH=bindings/common /usr/bin/python3 $here/tools/generate.py "$work"/generated/{Native,Layouts}.cs
    quietly sdk pack $here/Gaskit --configuration Release
    /usr/bin/python3 $here/tools/pack_unity.py "$nupkg" "$tgz"
    printf '%s\n' "$nupkg" "$tgz"
}

# ---- Tests ----

# check TITLE COMMAND...
check() {
    if quietly "${@:2}"; then passed=$((passed + 1)); else failed=$((failed + 1)) && echo "FAILED $1"; fi
}

# Any warning of the analyzers has already failed a build.
lint() {
    sdk format whitespace $here --folder --verify-no-changes &&
        MYPYPATH=bindings/common mypy --strict --cache-dir=build/mypy $here/tools
}

needs_only_the_system() {
    ! readelf --dynamic "$work"/native/linux-x64/native/* | grep NEEDED | grep -vE '\[(libc|libm|ld-linux[^.]*)\.so' &&
        ! x86_64-w64-mingw32-objdump -p "$work"/native/win-x64/native/* | grep 'DLL Name' | grep -viE 'kernel32|msvcrt|advapi32|bcrypt'
}

# ends_as_in_c COMMAND...: plays the whole fight, finishes a save of C's, and has C finish one of its own.
ends_as_in_c() {
    local c=build/bindings/common/fight/fight fight=bindings/common/fight ours=build/dotnet/ours.save theirs=build/dotnet/c.save hash
    rm -f $ours $theirs
    hash=$($c $fight save $theirs) &&
        diff <(printf '%s\n' "$hash" "$hash" "$hash") \
            <({ "$@" fight $fight save $ours && "$@" fight $fight finish $theirs && $c $fight finish $ours; } | tr -d '\r') &&
        cmp $ours $theirs
}

# run_suite TITLE COMMAND...
run_suite() {
    local output status=0
    # Freed memory is overwritten, so that any use of it shows.
    output=$(MALLOC_PERTURB_=165 "${@:2}" 2>&1 | tr -d '\r') || status=$?
    echo "$1: $output"
    if [[ $output =~ ([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
        passed=$((passed + BASH_REMATCH[1])) failed=$((failed + BASH_REMATCH[2]))
    fi
    [[ $status = 0 || $output = *FAILED* ]] || failed=$((failed + 1))
    check "the reference fight on $1" ends_as_in_c "${@:2}"
}

# A new project, in the C# that Unity has, with the code of docs/csharp.md as it is printed.
the_manual_runs() (
    project=$work/first
    rm -rf "$project"
    mkdir -p "$project/blocks"
    python3 tests/manual/extract.py "$project/blocks/stamp" docs/csharp.md &&
        cd "$project" &&
        sdk new console --name First --output . --langVersion 9 --no-restore &&
        sed -i 's|<ImplicitUsings>.*|<NuGetAudit>false</NuGetAudit><TreatWarningsAsErrors>true</TreatWarningsAsErrors>|' First.csproj &&
        sdk add package Gaskit --source "$work/packages" --package-directory "$work/installed" &&
        mv blocks/"csharp-1.cs" Fireball.cs && mv blocks/"csharp-2.cs" Program.cs && mv blocks/"csharp-3.cs" Combo.cs &&
        mv blocks/"csharp-1.yaml" game.yaml &&
        [ "$(wc -l <Fireball.cs)" -lt 20 ] &&
        # The page's second ability is played after its first, with the same content.
        echo '  Combo: {native: Combo}' >>game.yaml &&
        sed -i 's|^defs.Load|defs.Define(new Combo());\n&|' Program.cs &&
        echo 'mage.Grant(defs.Ability("Combo")); for (int i = 0; i < 2; i++) mage.Activate(defs.Ability("Combo"), orc); world.RaiseEvents();' >>Program.cs &&
        sdk build --no-restore --output out &&
        "$DOTNET_ROOT/dotnet" out/First.dll | sed '4,$s/.*: //' | diff <(cat blocks/"csharp-1.text" && printf 'Health %s\n' 60 40) -
)

another_version_is_refused() (
    cd "$work/first" &&
        echo 'const char *gas_version(void) { return "0.9.0"; }' |
        cc -shared -fPIC -x c -o out/runtimes/linux-x64/native/libgaskit_native.so - &&
        ulimit -c 0 &&
        [[ $("$DOTNET_ROOT/dotnet" out/First.dll 2>&1) = *"version $version, but gaskit_native is 0.9.0"* ]]
)

# Unity is not here to ask. This shows that each asset has its .meta, and that the files play on Mono.
the_unity_package_is_whole() {
    local root=$work/unity
    rm -rf "$root"
    mkdir -p "$root/game"
    tar -xzf "$tgz" -C "$root" &&
        diff <(find "$root/package" -mindepth 1 ! -name '*.meta' -printf '%p.meta\n' | sort) <(find "$root" -name '*.meta' | sort) &&
        grep -q "\"version\": \"$version\"" "$root/package/package.json" &&
        cp "$root"/package/Runtime/{Gaskit.dll,Plugins/x86_64/*.so} "$1/Tests.dll" "$root/game" &&
        ends_as_in_c mono "$root/game/Tests.dll"
}

# So that Mono can run with its JIT off, as IL2CPP and the consoles have none. Its own assemblies are compiled once.
compile_ahead() {
    local ahead=$1 name assembly
    mkdir -p "$ahead"
    cp "$2"/{Tests.dll,Gaskit.dll,libgaskit_native.so} "$ahead"
    for name in mscorlib System System.{Core,Numerics,Xml,Configuration,Security} Mono.Security Facades/netstandard; do
        cp --dereference --update "/usr/lib/mono/4.5/$name.dll" "$ahead"
    done
    for assembly in "$ahead"/*.dll; do
        [ "$assembly.so" -nt "$assembly" ] || MONO_PATH=$ahead mono --aot=full,ntrampolines=8192,nrgctx-trampolines=8192,nimt-trampolines=4096 "$assembly" || return
    done
}

run_tests() {
    local built=$work/artifacts/bin/Tests
    scripts/build bindings/common/fight/fight
    quietly sdk build $here/tests --configuration Release
    check "the benchmark builds" sdk build $here/bench --configuration Release --framework net8.0
    check "the benchmark adds up" "$DOTNET_ROOT/dotnet" "$work/artifacts/bin/Bench/release_net8.0/Bench.dll" 10
    check "format and types" lint
    check "the native libraries need only the system's" needs_only_the_system
    run_suite .NET "$DOTNET_ROOT/dotnet" "$built/release_net8.0/Tests.dll"
    run_suite Mono mono "$built/release_netstandard2.1/Tests.dll"
    quietly compile_ahead "$work/ahead" "$built/release_netstandard2.1"
    run_suite "Mono, compiled ahead of time" env MONO_PATH="$work/ahead" mono --full-aot "$work/ahead/Tests.dll"
    check "the manual's code" the_manual_runs
    check "the version check" another_version_is_refused
    check "the Unity package" the_unity_package_is_whole "$built/release_netstandard2.1"

    trap stop_wine EXIT
    start_wine C.UTF-8
    # Wine loads an assembly only if it has its own mscoree.
    run_suite "Windows' .NET, under Wine" env -u DOTNET_ROOT WINEDLLOVERRIDES="$WINEDLLOVERRIDES;mscoree=b" \
        DOTNET_ROLL_FORWARD=Major timeout --signal=KILL 300 wine "$windows_runtime/dotnet/dotnet.exe" "Z:$built/release_net8.0/Tests.dll"

    echo "$passed passed, $failed failed"
    [ $failed = 0 ]
}

# ---- The benchmark ----

# At Valgrind's usual low addresses, .NET gives up optimising.
instructions() {
    valgrind --tool=callgrind --callgrind-out-file="$work/callgrind.out" --smc-check=all-non-file \
        --aspace-minaddr=0x100000000 "$@" 2>&1 | sed -n 's/.*Collected : //p'
}

bench() {
    local built=$work/artifacts/bin/Bench few many
    need_program valgrind valgrind
    install_missing
    scripts/build gaskit-bench
    quietly sdk build $here/bench --configuration Release
    echo "C:    $(build/gaskit-bench cast | awk '$1 == "cast" { print $2, $3 }')"
    echo ".NET: $("$DOTNET_ROOT/dotnet" "$built/release_net8.0/Bench.dll")"
    echo "Mono: $(mono "$built/release_netstandard2.1/Bench.dll")"

    echo "C:    $(($(instructions --toggle-collect=cast build/gaskit-bench cast) / 262144)) instructions"
    # The difference between two runs leaves out starting and compiling.
    export DOTNET_TieredCompilation=0 DOTNET_EnableWriteXorExecute=0 DOTNET_GCHeapHardLimit=0x10000000 DOTNET_gcConcurrent=0
    few=$(instructions "$DOTNET_ROOT/dotnet" "$built/release_net8.0/Bench.dll" 1000)
    many=$(instructions "$DOTNET_ROOT/dotnet" "$built/release_net8.0/Bench.dll" 101000)
    echo ".NET: $(((many - few) / 100000)) instructions"
}

command=${1:-test}
[[ $command =~ ^(test|pack|bench)$ ]] || { sed -n '2,6s/^# \?//p' "$here/build.sh" >&2 && exit 2; }
mkdir -p "$work"
install_tools
[ "$command" = pack ] || install_test_tools
pack
case $command in
test) run_tests ;;
bench) bench ;;
esac
