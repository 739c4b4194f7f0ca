#!/usr/bin/env bash
# gaskit sim, gaskit merge and gaskit run --report. Usage: test_commands.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit
cp "$root"/examples/balance/*.yaml .

check "sim prints a table" gives 0 "Time to kill" "$gaskit" sim duel.yaml --runs 10
check "a raid is played too" gives 0 "heroes" "$gaskit" sim raid.yaml --runs 4

parts_make_the_whole() {
    local part
    for part in 1 2 3; do
        "$gaskit" sim duel.yaml --runs 20 --seed 5 --part $part/3 --json >$part.json || return
    done
    cmp <("$gaskit" merge 3.json 1.json 2.json --json) <("$gaskit" sim duel.yaml --runs 20 --seed 5 --threads 1 --json)
}
check "merged parts are the whole, byte for byte" parts_make_the_whole

released_parts_merge() (
    cd "$root/tests/save/released/1.0.0" && cmp merged.json <("$gaskit" merge part-1.json part-2.json --json)
)
check "parts that 1.0.0 wrote merge as they did" released_parts_merge

formats_agree() {
    "$gaskit" merge 1.json --csv >1.csv && python3 -c '
import csv, json, math
rows: list[dict[str, str]] = list(csv.DictReader(open("1.csv", encoding="utf-8-sig")))
statistics: list[dict] = json.load(open("1.json"))["statistics"]
assert len(rows) == len(statistics) > 50
for row, statistic in zip(rows, statistics):
    assert all(row[key] == statistic[key] for key in ("subject", "owner", "name", "measure"))
    assert math.isclose(float(row["mean"] or -1), -1 if statistic["mean"] is None else statistic["mean"])'
}
check "other programs read the same figures from the CSV and the JSON" formats_agree

check "a part is not counted twice" gives 2 "1.json cannot join the files before it: seed 5" "$gaskit" merge 1.json 1.json
check "a file that is no part is named" gives 2 "duel.yaml:1:" "$gaskit" merge duel.yaml
check "a scenario with no fight says so" gives 2 "08_content.yaml:20:3: the scenario has no fight" \
    "$gaskit" sim "$root/examples/08_content.yaml"
for options in "--runs 0" "--runs 1e3" "--threads 0" "--part 3/2" "--part 2" "--seed 18446744073709551615"; do
    # shellcheck disable=SC2086
    check "$options is refused" gives 2 "${options% *} is" "$gaskit" sim duel.yaml $options
done
check "one format is enough" gives 2 "not both" "$gaskit" sim duel.yaml --csv --json

is_silent_off_a_terminal() {
    [ -z "$("$gaskit" sim duel.yaml --runs 100 2>&1 >/dev/null)" ]
}
check "nothing goes to stderr when it is no terminal" is_silent_off_a_terminal

report_changes_nothing() {
    local plain
    plain=$("$gaskit" run "$1" --hash) && [ "$plain" = "$("$gaskit" run "$1" --hash --report page.html)" ] &&
        grep -q '^\["event"' page.html
}
for file in duel.yaml "$root/examples/level/crypt.yaml" "$root/tests/scenarios/clocks.yaml"; do
    check "a report leaves the log and the hash of $(basename "$file") alone" report_changes_nothing "$file"
done
quiet_changes_no_page() {
    "$gaskit" run "$1" --report loud.html >/dev/null && "$gaskit" run "$1" --quiet --report page.html &&
        cmp loud.html page.html && grep -q '^\["wire"' page.html
}
check "--quiet leaves nothing out of a report" quiet_changes_no_page "$root/examples/level/crypt.yaml"
check "bots that start out of range finish their fight" gives 0 "timeout_rate,20,0," \
    "$gaskit" sim skirmish.yaml --runs 20 --csv
check "run says who won" gives 0 "the fight is won by " "$gaskit" run duel.yaml --quiet
check "and in JSON" gives 0 '"fight":{"winner":"' "$gaskit" run duel.yaml --quiet --json
check "a report does not replace its scenario" gives 2 "over the scenario" "$gaskit" run duel.yaml --report ./duel.yaml
check "a report that cannot be written is named" gives 2 "gone/page.html: it cannot be written" \
    "$gaskit" run duel.yaml --report gone/page.html

failure_is_in_the_page() {
    sed 's/Health: 84/Health: 85/' "$root/examples/08_content.yaml" >wrong.yaml
    gives 1 "expected the value" "$gaskit" run wrong.yaml --report page.html && grep -q "to be 85, but found 84" page.html
}
check "a scenario that fails still gets its page, with the failure" failure_is_in_the_page
