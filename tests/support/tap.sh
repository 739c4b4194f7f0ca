# Checks for the tests that are scripts, which print TAP. Source it; it makes $scratch.
# shellcheck shell=bash

scratch=$(mktemp -d)
checks=0
trap 'rm -rf "$scratch"; echo "1..$checks"' EXIT

# check SENTENCE COMMAND...
check() {
    local sentence=$1
    shift
    checks=$((checks + 1))
    if "$@" >"$scratch/check.log" 2>&1; then
        echo "ok $checks - $sentence"
    else
        echo "not ok $checks - $sentence"
        sed 's/^/# /' "$scratch/check.log"
    fi
}

skip() {
    checks=$((checks + 1))
    echo "ok $checks - $1 # SKIP $2"
}

# gives STATUS TEXT COMMAND...: it exits so, and prints the text, on stdout only if it succeeds.
gives() {
    local expected=$1 text=$2 status=0
    shift 2
    "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    cat "$scratch/out" "$scratch/err"
    [ $status = "$expected" ] && grep -qF -- "$text" "$scratch/$([ "$expected" = 0 ] && echo out || echo err)"
}
