#!/usr/bin/env bash
# test_first_ability.sh PROGRAM, among the manual's blocks: it prints what its page says.
set -euo pipefail
cp "first-ability-1.yaml" game.yaml
${MESON_EXE_WRAPPER:-} "$(realpath "$1")" | diff --strip-trailing-cr - "first-ability-1.text"
# The page on Godot has the same game, and its script is played by bindings/godot/tests.
cp "godot-1.yaml" game.yaml
${MESON_EXE_WRAPPER:-} "$(realpath "$1")" | diff --strip-trailing-cr - "first-ability-1.text"
