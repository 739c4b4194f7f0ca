#!/usr/bin/env bash
# Starts a server on a free port of loopback, and its bots: play.sh FOLDER [BOTS [DEATHS]]
# FOLDER has the two programs. It prints the server's log as it comes, and then each bot's.
set -euo pipefail
folder=$1 bots=${2:-3} deaths=${3:-8}
logs=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$logs"' EXIT

mkfifo "$logs/server"
"$folder/server" 0 "$bots" "$deaths" >"$logs/server" &
server=$!
exec 3<"$logs/server"
read -r greeting <&3
echo "server: $greeting"
sed 's/^/server: /' <&3 &
printer=$!

players=()
for bot in $(seq "$bots"); do
    "$folder/bot" "${greeting//[^0-9]/}" >"$logs/$bot" &
    players+=($!)
done
for process in "${players[@]}" "$server" "$printer"; do
    wait "$process"
done
for bot in $(seq "$bots"); do
    sed "s/^/bot $bot: /" "$logs/$bot"
done
