#!/usr/bin/env bash
# The gaskit command, and every scenario in four modes. Usage: test_tool.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

passes_four_ways() {
    local plain stepped synced saved
    plain=$("$gaskit" run "$1" --hash) && stepped=$("$gaskit" run "$1" --hash --step 0.016) &&
        synced=$("$gaskit" run "$1" --hash --sync-test) && saved=$("$gaskit" run "$1" --hash --via-save) &&
        [ "$plain" = "$stepped" ] && [ "$plain" = "$synced" ] && [ "$plain" = "$saved" ]
}
for file in "$root"/tests/scenarios/*.yaml "$root/examples/08_content.yaml"; do
    check "$(basename "$file") has one log and hash plain, sliced, rolled back and saved" passes_four_ways "$file"
done

passes_with() {
    "${@:2}" 2>warnings.txt && grep -qF "$1" warnings.txt
}
echo 'effects: {Blank: {chance: 0}}' >futile.yaml
check "check refuses what can never work" gives 2 "futile.yaml:1:27: effect 'Blank', chance: with no chance" \
    "$gaskit" check futile.yaml
echo 'scenario: {}' >>futile.yaml
check "other commands only warn of it" passes_with "warning: effect 'Blank'" "$gaskit" run futile.yaml
echo 'effects: {Lent: {duration: 0}}' >futile.yaml
check "a doubt is a warning even for check" passes_with "warning: effect 'Lent'" "$gaskit" check futile.yaml
rm futile.yaml warnings.txt
check "the scenarios and examples pass check" "$gaskit" check --allow-native "$root/tests/scenarios" \
    "$root"/tests/save/released/*/*.yaml "$root"/examples/{08_content.yaml,balance,designs,dungeon,guards,level,shooter}

mkdir saves
cat >saves/before.yaml <<'YAML'
attribute_sets: {Stats: {Health: 10}}
effects: {Poison: {duration: 9, period: 1, modifiers: {attribute: Health, add: -1}}, Itch: {duration: 9}}
scenario: {actors: {hero: {sets: Stats}}, script: [{apply: Poison}, {apply: Itch}, {advance: 1.5}]}
YAML
cat >saves/after.yaml <<'YAML'
attribute_sets: {Stats: {Health: 10}}
effects: {Poison: {duration: 9, period: 1, modifiers: {attribute: Health, add: -3}}}
scenario: {actors: {Hero: , ghost: }, script: [{advance: 0.5}, {expect: hero, value: {Health: 5}}]}
YAML
sed 's/expect: hero/expect: ghost/' saves/after.yaml >saves/ghost.yaml
check "the final state is saved" gives 0 Poison "$gaskit" run saves/before.yaml --save saves/slot
check "a save with something unknown is refused by name" gives 2 "saves/slot: effect 'Itch' is not defined" \
    "$gaskit" run saves/after.yaml --load saves/slot
check "a run goes on from a save" gives 0 "2.000" "$gaskit" run saves/after.yaml --load saves/slot --drop-unknown
check "a load makes no actor" gives 2 "the save has no actor 'ghost'" \
    "$gaskit" run saves/ghost.yaml --load saves/slot --drop-unknown
check "a file that is no save is named" gives 2 "saves/before.yaml: the save cannot be read" \
    "$gaskit" run saves/after.yaml --load saves/before.yaml
check "a save does not replace its scenario" gives 2 "over the scenario" \
    "$gaskit" run saves/before.yaml --save ./saves/before.yaml
rm -r saves

cat >luck.yaml <<'YAML'
tags: ['R&D "', A.B]
YAML
check "bad content exits with 2" gives 2 "luck.yaml:1:8: " "$gaskit" check luck.yaml
cat >luck.yaml <<'YAML'
tags: [A.B, A_B, 'odd */ \ ??/ é', Zed]
attribute_sets: {Stats: {N: 0}}
effects: {Flip: {chance: {curve: Odds}, modifiers: {attribute: N, add: 1}}, Spin: {duration: 1, period: 0.01, on_apply: Flip}}
include: odds.csv
scenario: {actors: {hero: {sets: Stats}}, script: [{apply: Spin}, {expect: hero, stacks: {Spin: 2}}]}
YAML
printf 'Name;1;3\r\nOdds;0,5;1\r\n' >odds.csv
check "a failed expectation exits with 1" gives 1 "luck.yaml:5:91: hero: expected the stacks of Spin to be 2, but found 1" "$gaskit" run luck.yaml
check "a curve is read from a table" gives 0 0.75 "$gaskit" curve odds.csv odds 2
check "an unknown row gets the nearest" gives 2 "did you mean 'Odds'" "$gaskit" curve odds.csv Ods 2
check "a folder is checked, with included files as part of their includers" gives 0 "luck.yaml: ok" "$gaskit" check .
check "a missing file is named" gives 2 "gone.ini: No such file" "$gaskit" tags gone.ini
check "a bad option is refused" gives 2 "--seed is a whole number" "$gaskit" run luck.yaml --seed -1
check "no command gives the usage" gives 2 "gaskit run FILE" "$gaskit"

lists_matching_tags() {
    [ "$("$gaskit" tags luck.yaml --query 'A | Zed' | tr '\n' ' ')" = "A A.B Zed " ]
}
check "tags are listed, sorted and filtered" lists_matching_tags

seed_matters() {
    [ "$("$gaskit" run luck.yaml --hash --seed 1 | tail -n 1)" != "$("$gaskit" run luck.yaml --hash --seed 2 | tail -n 1)" ]
}
check "the seed is part of the hash" seed_matters

prints_json_lines() {
    "$gaskit" run "$root/examples/08_content.yaml" --json | python3 -c '
import json, sys
lines = [json.loads(line) for line in sys.stdin]
assert lines[-1]["passed"] and lines[-1]["checks"] == 4
assert sum(line["amount"] for line in lines if line["kind"] == "executed" and line["actor"] == "orc") == -16'
}
check "--json prints an object a line, and a summary" prints_json_lines

echo 'abilities: {Zap: {native: Zap}}' >native.yml
check "a C name is an error" gives 2 "body 'Zap' is not defined" "$gaskit" check native.yml
check "unless it is allowed" gives 0 "ok" "$gaskit" check native.yml --allow-native
echo "{include: $root/examples/dungeon/release_2.yaml, scenario: {actors: {Door: {}, Hero: {tags: Player}},
       script: [{start_level: Room}, {move: [8, 0, 0], actor: Hero}]}}" >room.yml
check "run stands in for C code too" gives 0 "skeletons rise" "$gaskit" run room.yml --allow-native

crypt=$root/examples/level/crypt.yaml
check "graph prints dot" gives 0 "digraph" "$gaskit" graph "$crypt" Crypt
check "and names the nearest graph to one that is unknown" gives 2 "did you mean 'Crypt'" "$gaskit" graph "$crypt" Cryp

header_keeps_names_as_text() {
    "$gaskit" header luck.yaml >names.h &&
        printf '#include <gaskit/gaskit.h>\n#include "names.h"\n#include <stdio.h>\nint main(void) { puts(GAME_TAG_ODD_XC3XA9); }\n' >names.c &&
        cc -std=c11 -Wall -Werror -I"$root/include" names.c -o names && [ "$(./names)" = 'odd */ \ ??/ é' ] &&
        ! grep -q 'GAME_TAG_A_B ' names.h
}
check "a header compiles, keeps odd names as text, and gives clashing ones no plain macro" header_keeps_names_as_text

header_has_constants_and_formulas() {
    echo '{constants: {Crit: 2}, formulas: {Blast: "Crit * Falloff(distance, 8)"}}' >sums.yaml &&
        "$gaskit" header sums.yaml >sums.h &&
        printf '#include <gaskit/gaskit.h>\n#include "sums.h"\nconst char *sum = GAME_FORMULA_CRIT "+" GAME_FORMULA_BLAST;\n' >sums.c &&
        cc -std=c11 -Wall -Werror -I"$root/include" -c sums.c
}
check "a header names constants and formulas, which may call C" header_has_constants_and_formulas

header_has_patrols_and_cameras() {
    "$gaskit" header "$root/examples/guards/courtyard.yaml" >yard.h &&
        printf '#include <gaskit/gaskit.h>\n#include "yard.h"\ngame_names n;\ngas_patrol_kind *p = &n.patrol_round;\ngas_camera_kind *c = &n.camera_arena;\n' >yard.c &&
        cc -std=c11 -Wall -Werror -I"$root/include" -c yard.c
}
check "a header has handles of patrols and cameras" header_has_patrols_and_cameras

counts_public_tags() {
    local file count
    while read -r file count _; do
        [ "$("$gaskit" tags "$GASKIT_DATA/tags/$file" | wc -l)" = "$count" ] || return
    done < <(tail -n +2 "$GASKIT_DATA/tags/expected.tsv")
}
if [ -f "${GASKIT_DATA:-}/tags/expected.tsv" ]; then
    check "public tag lists have their expected counts" counts_public_tags
else
    skip "public tag lists have their expected counts" "GASKIT_DATA names no folder of public files"
fi
