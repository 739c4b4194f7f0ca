#!/usr/bin/env bash
# test_walk_throughs.sh GASKIT MULTIPLAYER, among the manual's blocks: each page does what it says.
set -euo pipefail
read -ra wrapper <<<"${MESON_EXE_WRAPPER:-}"
gaskit=("${wrapper[@]}" "$(realpath "$1")")
multiplayer=("${wrapper[@]}" "$(realpath "$2")")
folder=$(mktemp -d walk.XXXXXX)
trap 'rm -rf "$folder"' EXIT

# Saves each block under the name on its first line.
save() {
    for block in "$@"; do
        cp "$block" "$folder/$(sed -n '1s/^# \([a-z.]*\).*/\1/p' "$block")"
    done
}

"${gaskit[@]}" check "readme-1.yaml" "content-1.yaml"
for opening in "abilities-1.yaml" "effects-1.yaml" "tags-1.yaml"; do
    "${gaskit[@]}" run "$opening" --quiet
done

save "hero-kit-1.yaml" "hero-kit-2.yaml" "hero-kit-3.yaml" "hero-kit-4.yaml"
"${gaskit[@]}" check "$folder/mage.yaml"
"${gaskit[@]}" run "$folder/test.yaml" --quiet --report "$folder/test.html"
"${gaskit[@]}" sim "$folder/duel.yaml" --runs 100 >"$folder/results"
# Each side wins some of the fights.
[ "$(grep -cE '^(blue|red) +[1-9][0-9]\.' "$folder/results")" = 2 ]

"${gaskit[@]}" run "$folder/test.yaml" --quiet --via-network
(cd "$folder" && "${multiplayer[@]}") | diff --strip-trailing-cr - "multiplayer-1.text"

save "door-and-intro-1.yaml" "door-and-intro-2.yaml" "door-and-intro-3.yaml"
"${gaskit[@]}" run "$folder/play.yaml" --quiet

save "two-weapons-1.yaml" "two-weapons-2.yaml" "two-weapons-3.yaml"
cp guard.gltf "$folder"
"${gaskit[@]}" run "$folder/play.yaml" --quiet
