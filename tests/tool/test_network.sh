#!/usr/bin/env bash
# Every mechanic and scenario, through a server and clients. Usage: test_network.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

# A lone player must also foresee all that it has heard enough for.
plays() {
    gives 0 '"wrong_forecasts":0}' "$gaskit" run "$1" --via-network --json --quiet --players 1 &&
        gives 0 '"passed":true' "$gaskit" run "$1" --via-network --json --quiet --seed 1
}
for file in "$root"/examples/mechanics/*.yaml "$root"/tests/scenarios/*.yaml; do
    check "$(basename "$file") passes over the network" plays "$file"
done

channel=$root/examples/mechanics/channel.yaml
check "the log counts from the script's start" gives 0 "   0.500  " "$gaskit" run "$channel" --via-network
check "players need a network" gives 2 "needs --via-network" "$gaskit" run "$channel" --players 2
check "players are counted" gives 2 "from 1 to 16, not '17'" "$gaskit" run "$channel" --via-network --players 17
check "a network goes with no other mode" gives 2 "cannot go with" "$gaskit" run "$channel" --via-network --via-save
