#!/usr/bin/env python3
"""Holds the JSON Schema against the loader, with a real validator. Prints TAP.

The arguments are the command, and the program made from game.c.
"""
import copy
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

try:
    import jsonschema
    import yaml
except ImportError as missing:
    print(f"1..0 # SKIP it needs Python's jsonschema and yaml: {missing}")
    sys.exit(0)

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TOOL, GAME = sys.argv[1:]
DECLARATIONS = {"tags": ["T"], "attribute_sets": {"Stats": {"Health": 1}}, "effects": {"Heal": {}}}


class Yaml12(yaml.SafeLoader):
    """Reads as an editor's language server does: `on` is text, and 1e3 is a number."""

    yaml_implicit_resolvers = {}


for tag, pattern in {"null": r"~|null|", "bool": r"true|false", "merge": r"<<", "int": r"[-+]?(0|[1-9][0-9]*)",
                     "float": r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"}.items():
    Yaml12.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"(?:{pattern})$"), None)


def parse(text):
    """As JSON would have it, with every key as text."""
    return json.loads(json.dumps(yaml.load(text, Yaml12)))


def refuse_repeats(pairs):
    names = [name for name, _ in pairs]
    assert len(set(names)) == len(names), f"one of these is there twice: {names}"
    return dict(pairs)


def validator_from(*command):
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return jsonschema.Draft7Validator(json.loads(printed, object_pairs_hook=refuse_repeats))


STOCK = validator_from(TOOL, "schema")
ANY_CODE = validator_from(TOOL, "schema", "--allow-native")
GAMES = validator_from(GAME)


def loads(command, content, folder=None):
    """Whether the loader takes it. `folder` has the files that it includes."""
    with tempfile.TemporaryDirectory() as scratch:
        for neighbour in folder.iterdir() if folder else []:
            (Path(scratch) / neighbour.name).symlink_to(neighbour)
        file = Path(scratch) / "tried.json"
        file.write_text(json.dumps(content), "utf-8")
        status = subprocess.run([*command, file], capture_output=True, check=False).returncode
    assert status in (0, 2), f"it exited with {status} on {content}"
    return status == 0


def complaint(validator, content):
    error = jsonschema.exceptions.best_match(validator.iter_errors(content))
    return error and f"{'.'.join(map(str, error.absolute_path))}: {error.message[:200]}"


def content_files():
    return [file for folder in ("examples", "tests", "bench") for file in sorted((ROOT / folder).rglob("*.yaml"))]


def with_declarations(line):
    content = copy.deepcopy(DECLARATIONS)
    for section, value in parse(line).items():
        content[section] = {**content[section], **value} if section in content else value
    return content


def each_schema_is_valid_draft_7():
    meta = jsonschema.Draft7Validator(jsonschema.Draft7Validator.META_SCHEMA)
    return filter(None, (complaint(meta, validator.schema) for validator in (STOCK, ANY_CODE, GAMES)))


def every_content_file_in_the_repository_is_valid():
    assert len(content_files()) > 30
    for file in content_files():
        needs_no_code = subprocess.run([TOOL, "check", file], capture_output=True, check=False).returncode == 0
        found = complaint(STOCK if needs_no_code else ANY_CODE, parse(file.read_text("utf-8")))
        if found:
            yield f"{file.relative_to(ROOT)}: {found}"


def every_block_of_content_in_the_manual_is_valid():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for block in re.findall(r"^```yaml\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
            found = complaint(ANY_CODE, parse(block))
            if found:
                yield f"{page.name}: {found}"


def wrong_files_are_refused_by_both_the_schema_and_the_loader():
    assert GAMES.is_valid(DECLARATIONS) and loads([GAME], DECLARATIONS)
    for line in (HERE / "wrong.txt").read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        content = with_declarations(line)
        if GAMES.is_valid(content):
            yield f"the schema takes {line}"
        if loads([GAME], content):
            yield f"the loader takes {line}"


def a_games_own_code_is_only_in_its_own_schema():
    for line in ("graphs: {G: {nodes: {a: {kind: start, then: b}, b: {kind: rumble, strength: 1, motor: left}}}}",
                 "abilities: {Zap: {steps: [{do: rumble, strength: $level}]}}",
                 "abilities: {Zap: {native: Grapple, numbers: [9]}}",
                 "effects: {Burn: {chance: {function: Luck}}}"):
        content = with_declarations(line)
        verdicts = (loads([GAME], content), GAMES.is_valid(content), ANY_CODE.is_valid(content), STOCK.is_valid(content))
        if verdicts != (True, True, True, False):
            yield f"{line}: {verdicts}"
    text = json.dumps(GAMES.schema)
    for words in ('Shakes the "pad" </script>.', "How hard.\n\nUnit: newtons.", "Which.\n\nDefault: both.",
                  "Pulls the owner along a rope.\n\nIts `numbers`: reach."):
        if json.dumps(words) not in text:
            yield f"it lacks {words!r}"


def each_kind_that_is_offered_for_a_step_can_be_one_and_no_other_can():
    definitions = STOCK.schema["definitions"]
    offered = {kind["const"] for kind in definitions["node_of_step"]["anyOf"]}
    kinds = [kind["const"] for kind in definitions["kind_of_node"]["anyOf"]]
    assert "teleport" in offered and len(offered) < len(kinds)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "tried.json"
        for kind in kinds:
            file.write_text(json.dumps({"abilities": {"Zap": {"steps": {"do": kind}}}}), "utf-8")
            said = subprocess.run([TOOL, "check", file], capture_output=True, text=True, check=False)
            is_refused = re.search("a step can do only|a step of its own", said.stdout + said.stderr)
            if bool(is_refused) == (kind in offered):
                yield f"{kind}: {said.stderr}"


def a_step_is_checked_once_however_deep_it_lies():
    class Counted(dict):
        looks = 0

        def __contains__(self, key):
            Counted.looks += 1
            return super().__contains__(key)

    def looks_at_depth(depth):
        Counted.looks = 0
        step = Counted(apply="Heal", too="self")
        for _ in range(depth):
            step = {"repeat": 2, "steps": [step]}
        assert not STOCK.is_valid({"abilities": {"Zap": {"steps": [step]}}})
        return Counted.looks

    looks = [looks_at_depth(depth) for depth in (1, 2)]
    if not 0 < looks[1] <= looks[0]:
        yield f"it was looked at {looks} times"


def slots_of(value):
    """Each container in it, with each of its keys or places."""
    places = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for place in places:
        yield value, place
        yield from slots_of(value[place])


def the_schema_never_refuses_a_changed_file_that_the_loader_takes():
    dice = random.Random(1)
    files = [file for file in content_files() if file.stat().st_size < 2500]
    refused = 0
    for _ in range(200):
        file = dice.choice(files)
        content = parse(file.read_text("utf-8"))
        container, place = dice.choice(list(slots_of(content)))
        container[place] = dice.choice([None, True, -1, 0, 0.5, 1e30, "word", [], {}, [container[place]]])
        found = complaint(ANY_CODE, content)
        refused += bool(found)
        if found and loads([TOOL, "check", "--allow-native"], content, file.parent):
            yield f"{file.relative_to(ROOT)}: {found}"
    assert refused > 50


CHECKS = [each_schema_is_valid_draft_7, every_content_file_in_the_repository_is_valid,
          every_block_of_content_in_the_manual_is_valid, wrong_files_are_refused_by_both_the_schema_and_the_loader,
          a_games_own_code_is_only_in_its_own_schema, each_kind_that_is_offered_for_a_step_can_be_one_and_no_other_can,
          a_step_is_checked_once_however_deep_it_lies, the_schema_never_refuses_a_changed_file_that_the_loader_takes]
print(f"1..{len(CHECKS)}")
for number, check in enumerate(CHECKS, 1):
    faults = list(check())
    print(f"{'not ok' if faults else 'ok'} {number} - {check.__name__}", *faults, sep="\n# ")
