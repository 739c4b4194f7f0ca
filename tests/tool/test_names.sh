#!/usr/bin/env bash
# A name with apostrophes stays one piece of text in all that the gaskit command writes.
# Usage: test_names.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

cat >hunt.yaml <<'YAML'
attribute_sets: {Stats: {Health: 100, Hunter's: 3}}
effects:
  Rock 'n' Roll: {duration: 9, modifiers: {attribute: Hunter's, add: 1}}
abilities:
  Hunter's Mark: {cooldown: 1, steps: {apply: Rock 'n' Roll, to: self}}
  "'Tis Done": {cooldown: 9}
graphs:
  King's Road: {nodes: {it's on: {kind: start, then: that's all}, that's all: {kind: log, text: "isn't"}}}
scenario:
  actors:
    O'Neil:
      sets: Stats
      team: Queen's
      abilities: [Hunter's Mark, "'Tis Done"]
      priorities:
        - {use: "'Tis Done", if: "Hunter's > 3 & stacks(\"Rock 'n' Roll\") = 1"}
        - Hunter's Mark
    boar: {sets: Stats, team: wild}
  fight: {time_limit: 2}
  script: [{start_level: King's Road}, {activate: Hunter's Mark, actor: O'Neil}]
YAML
check "it is in the log" gives 0 "Hunter's Mark" "$gaskit" run hunt.yaml --via-save --sync-test --save slot
check "it is in a graph's label" gives 0 "label=\"it's on (start)" "$gaskit" graph hunt.yaml "king's road"
check "it is offered for a slip" gives 2 "did you mean 'King's Road'?" "$gaskit" graph hunt.yaml "Kings Road"

header_compiles() {
    "$gaskit" header hunt.yaml >names.h &&
        printf '#include "names.h"\n#include <stdio.h>\nint main(void) { puts(GAME_EFFECT_ROCK_N_ROLL); }\n' >names.c &&
        "${CC:-cc}" names.c -o names && [ "$(./names)" = "Rock 'n' Roll" ]
}
check "it is a string in a header" header_compiles

bots_use_it() {
    "$gaskit" sim hunt.yaml --runs 2 --json >part.json && "$gaskit" merge part.json --csv |
        grep -F "ability,\"O'Neil\",\"''Tis Done\",uses,2,1,"
}
check "a bot's condition names it, and it goes through JSON to CSV" bots_use_it

report_has_it() {
    "$gaskit" run hunt.yaml --quiet --report page.html && grep -E "\"Hunter('|\\\\u0027)s Mark\"" page.html
}
check "it is a string in a report" report_has_it
