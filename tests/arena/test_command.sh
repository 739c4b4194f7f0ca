#!/usr/bin/env bash
# The arena from the command line, with no display. Usage: test_command.sh ARENA
set -u
arena=$(realpath "$1")
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
cd "$scratch" || exit
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

last_line() {
    "$arena" "$@" | tail -n 1
}

check "bots play, and the story is printed" gives 0 "1 of 5 sentries down" \
    "$arena" --frames 300 --screenshot fight.png --inspect hero --record fight.replay
whole=$(tail -n 1 out)
check "the screenshot is a PNG of 1280 by 720" \
    test "$(od -An -tx1 -j1 -N3 fight.png)$(od -An -tx1 -j16 -N8 fight.png)" = " 50 4e 47 00 00 05 00 00 00 02 d0"
check "--paused leaves the game as it is" gives 0 "$whole" \
    "$arena" --frames 300 --screenshot paused.png --inspect hero --paused
check "and changes the picture" test "$(cksum <fight.png)" != "$(cksum <paused.png)"
check "another seed is another fight" test "$(last_line --frames 1 --seed=2)" != "$(last_line --frames 1)"
check "a game is saved" gives 0 "Frame 120" "$arena" --frames 120 --save half.gsave
check "and loaded into the same future" gives 0 "$whole" "$arena" --frames 180 --load half.gsave --seed 9
check "a replay gives the same end" gives 0 "$whole" "$arena" --frames 999 --replay fight.replay
check "--help lists the options" gives 0 "--screenshot FILE" "$arena" --help

head -c 500 half.gsave >short.gsave
echo "Dear diary" >text.gsave
while IFS='|' read -r message words; do
    read -ra words <<<"$words"
    check "${words[*]} is refused" gives 2 "$message" timeout 20 "$arena" "${words[@]}"
done <<'CASES'
there is no option '--frame'|--frame 1
--frames needs a value|--frames
--frames needs a value|--frames --seed 1
not '-1'|--frames -1
not '1.5'|--frames 1.5
not '99999999999999999999'|--frames 1 --seed 99999999999999999999
cannot go with --load|--replay fight.replay --load half.gsave
--inspect needs --screenshot|--frames 1 --inspect Hero
--paused needs --screenshot|--frames 1 --paused
no fighter is named 'Gate'|--frames 1 --screenshot x.png --inspect Gate
nowhere/x.png: cannot be written|--frames 1 --screenshot nowhere/x.png
nowhere/x.gsave|--frames 1 --save nowhere/x.gsave
text.gsave: cannot be read as a font|--frames 1 --screenshot x.png --font text.gsave
missing.gsave|--frames 1 --load missing.gsave
cut short|--frames 1 --load short.gsave
text.gsave|--frames 1 --load text.gsave
half.gsave|--frames 1 --replay half.gsave
CASES
