#!/usr/bin/env bash
# --plugin. Usage: test_plugins.sh GASKIT PLUGIN FAILING_PLUGIN NO_PLUGIN
set -u
gaskit=$(realpath "$1")
plugin=$(realpath "$2")
failing=$(realpath "$3")
no_plugin=$(realpath "$4")
root=$(realpath "$(dirname "$0")/../..")
duel=$root/examples/plugin/duel.yaml
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

check "without the plugin its action is unknown" gives 2 "'swap'" "$gaskit" check "$duel"
check "check takes it" gives 0 "duel.yaml: ok" "$gaskit" check "$duel" --plugin "$plugin"
check "run plays the real code" gives 0 "knight's Health goes from 100 to 20" \
    "$gaskit" run "$duel" --plugin "$plugin" --sync-test
check "sim plays it on several threads" gives 0 "demon" \
    "$gaskit" sim "$duel" --plugin "$plugin" --runs 20 --threads 2
check "schema offers its action" gives 0 "Trades an attribute with the target." \
    "$gaskit" schema --plugin "$plugin"

sed 's/swap: Health/swap: Helth/' "$duel" >misspelt.yaml
check "its options are checked" gives 2 "did you mean" "$gaskit" check misspelt.yaml --plugin "$plugin"
printf '#!/bin/sh\n' >script.so
{ echo "plugin: $plugin" && cat "$duel"; } >naming.yaml
check "content cannot name a plugin" gives 2 "no key 'plugin'" "$gaskit" check naming.yaml
check "a missing file is named" gives 2 "absent.so: No such file" "$gaskit" schema --plugin absent.so
check "a bare name is in this folder" gives 2 "script.so cannot be loaded as a plugin" \
    "$gaskit" schema --plugin script.so
check "a library with no entry is told the cure" gives 2 "has no function gas_define_plugin" \
    "$gaskit" schema --plugin "$no_plugin"
check "a plugin's own mistake is shown" gives 2 "Two..Dots" "$gaskit" run "$duel" --plugin "$failing"
check "a second plugin is not dropped in silence" gives 2 "only one --plugin" \
    "$gaskit" schema --plugin "$plugin" --plugin "$failing"
