#!/usr/bin/env bash
# The dedicated server and its bots, as separate processes. Usage: test_dedicated.sh SERVER BOT
set -u
server=$1 bot=$2
root=$(dirname "$0")/../..
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
log=$scratch/match.log

plays() {
    timeout 120 "$root/examples/dedicated/play.sh" "$(dirname "$server")" 3 4 >"$log" 2>"$scratch/errors" &&
        ! grep . "$scratch/errors"
}
check "a server and three bots play a match, with no error" plays

# logged COUNT PATTERN
logged() {
    cat "$log"
    [ "$(grep -cE "$2" "$log")" -ge "$1" ]
}
check "each joins over loopback" logged 3 '^server: fighter . joins from 127\.0\.0\.1:'
check "they kill each other" logged 4 '^server: fighter . dies'
check "the dead come back" logged 1 '^server: fighter . respawns'
check "each has its predictions confirmed" logged 3 '^bot .: predicted casts: [1-9][0-9]* confirmed'
check "each says goodbye" logged 3 '^server: fighter . is gone: left'

scores_of() {
    sed -n "s/^$1: \(fighter . has .*\)/\1/p" "$log"
}
agrees() {
    [ "$(scores_of server | wc -l)" = 3 ] && diff <(scores_of server) <(scores_of "$1")
}
for number in 1 2 3; do
    check "bot $number ends with the server's view" agrees "bot $number"
done

check "the server names a bad address" gives 1 "'::1' is neither an IPv4 address nor" "$server" 0 2 1 ::1
check "a bot names a bad port" gives 2 "'70000' is not a number" "$bot" 70000
