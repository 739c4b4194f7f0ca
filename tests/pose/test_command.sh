#!/usr/bin/env bash
# gaskit pose. Usage: test_command.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

# Node 1, which is scaled by 2, moves from x = 0 to x = 4 in a second, under node 0.
cat >slide.gltf <<'JSON'
{"asset": {"version": "2.0"},
 "nodes": [{"translation": [0, 3, 0], "children": [1]}, {"scale": [2, 2, 2]}],
 "animations": [{"name": "Slide", "samplers": [{"input": 0, "output": 1}],
                 "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5121, "count": 2, "type": "SCALAR"},
               {"bufferView": 0, "byteOffset": 2, "componentType": 5121, "count": 2, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 8}],
 "buffers": [{"uri": "keys.bin", "byteLength": 8}]}
JSON
printf '\0\1\0\0\0\4\0\0' >keys.bin

check "a clip is chosen by name" gives 0 $'1\t1\t3\t0\t2\t0\t0' "$gaskit" pose slide.gltf --clip slide --time 0.25
check "or by index, and holds its end" gives 0 $'1\t4\t3\t0' "$gaskit" pose slide.gltf --clip 0 --time 1e30
check "with no clip it gives the rest pose" gives 0 $'1\t0\t3\t0' "$gaskit" pose slide.gltf
check "an unknown clip gets the nearest name" gives 2 "did you mean 'Slide'" "$gaskit" pose slide.gltf --clip Slid
check "a bad time is refused" gives 2 "--time must be" "$gaskit" pose slide.gltf --clip 0 --time soon
guard=$root/examples/models/guard.gltf
check "a joint's name is printed last" gives 0 $'3\t0\t1.57\t0\t1\t0\t0\tHead' "$gaskit" pose "$guard"
names_of() { "$gaskit" pose "$@" | cut -f8 | tr '\n' ' '; }
check "joints are chosen by name" gives 0 "FootR Hips " names_of "$guard" --clip Walk --joints "footr, Hips"
check "an unknown joint gets the nearest name" gives 2 "did you mean 'Head'" "$gaskit" pose "$guard" --joints Hed

cat >slide.yaml <<'YAML'
skeletons:
  Small: {joints: [Base, {name: Tip, parent: Base, translation: [0, 1, 0]}]}
  Large:
    joints: [Base, {name: End, parent: Base, translation: [0, 3, 0]}]
    sockets: {name: Grip, joint: End, translation: [0, 0, 5]}
    borrows: {skeleton: Small, joints: {End: Tip}}
clips:
  Slide: {skeleton: Small, tracks: {joint: Base, translation: {0: [0, 0, 0], 1: [4, 0, 0]}}}
YAML
check "a content file's clip is on its own skeleton" gives 0 $'1\t2\t1\t0\t1\t0\t0\tTip' "$gaskit" pose slide.yaml --clip Slide --time 0.5
check "or on one that borrows it" gives 0 $'1\t6\t3\t5\t1\t0\t0\tGrip' "$gaskit" pose slide.yaml --clip Slide --time 0.5 --skeleton Large --joints Grip
check "of several skeletons, one must be named" gives 2 "--skeleton" "$gaskit" pose slide.yaml
check "a glTF file has no skeletons to name" gives 2 "--skeleton" "$gaskit" pose slide.gltf --skeleton Large
rm keys.bin
check "a missing buffer is named" gives 2 "slide.gltf: buffers[0]: keys.bin" "$gaskit" pose slide.gltf

# Each expected row's node is printed, and no other. The library's tests compare the numbers.
lists_the_expected_nodes() {
    local file clip time
    while read -r file clip time; do
        diff <("$gaskit" pose "$1/$file" --clip "$clip" --time "$time" | cut -f1) \
            <(grep "^$file"$'\t'"$clip"$'\t' "$1/expected.tsv" | cut -f4 | sort -n) || return
    done < <(tail -n +2 "$1/expected.tsv" | cut -f1-3 | uniq)
}
if [ -f "${GASKIT_DATA:-}/gltf/expected.tsv" ]; then
    check "public models list the expected nodes" lists_the_expected_nodes "$GASKIT_DATA/gltf"
else
    skip "public models list the expected nodes" "GASKIT_DATA names no folder of public files"
fi
