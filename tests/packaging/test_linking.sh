#!/usr/bin/env bash
# Which objects of the static library a game links, by the linker's own map.
# Usage: test_linking.sh LIBRARY COMPILER...
set -u
root=$(realpath "$(dirname "$0")/../..")
library=$1
compiler=("${@:2}")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"

# Meson names an object after its source's path, but for the kernels of src/pose, which it builds apart.
rooms_in() {
    grep -oE 'src_(pose|path|camera|motion(_(animation|patrols|cameras))?)_|kernels_[0-9]' "$1" |
        sed -E 's/kernels_./src_pose_/; s/_$//; s|_|/|g' | LC_ALL=C sort -u | xargs
}

# links ROOMS [FLAG]: the game runs, and of the optional rooms it has linked just these.
links() {
    "${compiler[@]}" -std=c11 -I"$root/include" "${@:2}" "$root/tests/packaging/small_game.c" "$library" -lm \
        -Wl,-Map="$scratch/map" -o "$scratch/game" && "$scratch/game" &&
        grep -q src_world_world "$scratch/map" && diff <(echo "$1") <(rooms_in "$scratch/map")
}
check "a game that saves, records, serves and reports links no animation, patrols or cameras" links ""
check "a game with patrols links only those" links "src/motion/patrols src/path" -DPATROLS
check "a game with cameras links only those" links "src/camera src/motion/cameras" -DCAMERAS
check "a game with animation links only that" links "src/motion/animation src/pose" -DANIMATION
