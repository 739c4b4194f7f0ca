#!/usr/bin/env bash
# How the gaskit command finds files, and how much it says of them. Usage: test_files.sh GASKIT
set -u
gaskit=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"
cd "$scratch" || exit

mkdir -p shared/rules store
ln -s shared/rules rules
ln -s shared/rules/main.yaml alias.yaml
echo 'tags: Shared' >shared/base.yaml
echo 'tags: Local' >base.yaml
echo 'tags: OnlyLocal' >local.yaml
echo 'include: ../base.yaml' >shared/rules/main.yaml
printf '%s\n' 'extends: ..\base.yaml' >shared/rules/patch.yaml
echo 'include: ../local.yaml' >shared/rules/lost.yaml
echo 'include: [rules/../base.yaml, shared/base.yaml]' >through.yaml
echo 'include: [base.yaml, rules/main.yaml]' >both.yaml
echo 'include: local.yaml' >store/0123
ln -s store/0123 stored.yaml

# has_tags TAGS FILE...
has_tags() {
    [ "$("$gaskit" tags "${@:2}" | xargs)" = "$1" ]
}
check "an include starts from the real folder of a linked one" has_tags Shared rules/main.yaml
check "so does a file that is extended" has_tags Shared rules/patch.yaml
check "an include starts from where a linked file really is" has_tags Shared alias.yaml
check "files whose paths only look alike are both read" has_tags "Local Shared" both.yaml
if [ "${GASKIT_SYSTEM:-}" = windows ]; then
    check "a path that goes up from a link goes where the system would" has_tags "Local Shared" through.yaml
else
    check "a path that goes up from a link goes where the system would" has_tags Shared through.yaml
    check "on the command line too" has_tags "Local Shared" base.yaml rules/../base.yaml
    check "a file beside the link does not stand in for a missing one" \
        gives 2 "rules/../local.yaml: No such file" "$gaskit" tags rules/lost.yaml
fi
check "a file that is linked from a store finds the link's neighbours" has_tags OnlyLocal stored.yaml

mkdir many
for file in a b c; do
    seq 70 | sed 's/.*/  E&: {tags: Gone&}/; 1i effects:' >many/$file.yaml
done
prints_a_hundred() {
    gives 2 "210 problems: 210 errors and 0 warnings; 110 more than are shown" "$gaskit" check many &&
        [ "$(wc -l <"$scratch/err")" = 101 ]
}
check "a hundred problems are printed for all the files, and then a count" prints_a_hundred

seq 300 | sed 's/^/Empty/; 1i Name,1' >empty.csv
check "warnings do not crowd out an error" gives 2 "tag 'Gone1'" "$gaskit" check empty.csv many/a.yaml
