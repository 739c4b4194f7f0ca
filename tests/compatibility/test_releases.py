#!/usr/bin/env python3
"""test_releases.py VERSION COMMAND [MESON_OPTION...]: holds the promise about source. Prints TAP.

Each release before VERSION in CHANGELOG.md has an archive in released/, from scripts/keep-release.
Its examples and its manual's programs are built against the gaskit that pkg-config
finds, and run with the checks that they came with. COMMAND is today's gaskit command. A failure is a
fault of the library, unless CHANGELOG.md has an upgrade step for it: then judge_release must take
that step, and no other. Those are in UPGRADE_STEPS.

They are kept as an archive so that no formatter or rename can touch them, and so that this runs
where there is no git history.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE: Path = Path(__file__).resolve().parent
ROOT: Path = HERE.parent.parent
RELEASED: Path = HERE / "released"
COMPILER: list[str] = [*shlex.split(os.environ.get("CC", "cc")), "-std=c11", "-x", "c"]

# For each release: a file, what it says, and what CHANGELOG.md tells its users to say.
UPGRADE_STEPS: dict[str, list[tuple[str, str, str]]] = {
    # It makes the hero jump across the level, which would now cross the volumes on the way.
    "1.0.0": [("tests/arena/playing.c", "gas_set_placement(", "gas_teleport(")],
}

# A sentence, and why it is false. With no reason it is true.
Verdict = tuple[str, str]


def run(*command: str | Path, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", errors="replace", check=False)


def failure_of(*command: str | Path, text: str = "") -> str:
    done = run(*command, text=text)
    return f"{done.stdout}It exited with {done.returncode}." if done.returncode else ""


def is_public(name: str) -> bool:
    """1.0.0's functions that end in _sized were the hidden halves of inline ones."""
    return name.startswith(("gas_", "GAS_")) and not name.endswith("_sized")


def uses_of_names_in(header: Path) -> list[str]:
    """Gives C that compiles only where every public name that the header gives is declared."""
    expanded = subprocess.run([*COMPILER, "-E", "-P", "-dD", header], stdout=subprocess.PIPE,
                              encoding="utf-8", check=True).stdout
    macros: set[str] = set()
    for directive, name in re.findall(r"^#(define|undef) (\w+)", expanded, re.MULTILINE):
        if directive == "define":
            macros.add(name)
        else:
            macros.discard(name)
    code = re.sub(r'^#.*|"(?:\\.|[^"\\])*"', "", expanded, flags=re.MULTILINE)
    whole_types = set(re.findall(r"\b(struct|union|enum)\s+(\w+)\s*{", code))
    names = macros.union(re.findall(r"\w+", re.sub(r"\b(?:struct|union|enum)\s+\w+", "", code)))

    uses = [f"(void)sizeof({keyword} {name});" for keyword, name in whole_types if is_public(name)]
    # A name may change between being a macro and being a function, a type or an enumerator.
    uses += [f"#ifndef {name}\n(void)(__typeof__({name}) *)0;\n#endif" for name in names if is_public(name)]
    return sorted(uses)


def judge_headers(release: Path) -> Iterator[Verdict]:
    headers = sorted(release.glob("include/gaskit/*.h"))
    faults = "" if headers else "The archive has no headers."
    for header in headers:
        program = [f"#include <gaskit/{header.name}>", f'#line 1 "users of {header.name}"',
                   "void use(void) {", *uses_of_names_in(header), "}"]
        faults += failure_of(*COMPILER, "-fsyntax-only", "-Werror", f"-I{ROOT / 'include'}", "-",
                             text="\n".join(program))
    yield f"each of its {len(headers)} headers, alone, still declares its names", faults


def judge_programs(release: Path, options: list[str]) -> Iterator[Verdict]:
    # So that nothing can be compiled against the old headers.
    shutil.rmtree(release / "include")
    for name in ("meson.build", "meson_options.txt"):
        shutil.copy(RELEASED / name, release)
    build = release / "build"
    failure = failure_of("meson", "setup", build, release, *options) or \
        failure_of("ninja", "-C", build, "--quiet", "-k0")
    yield "its examples and its manual's programs compile and link", failure
    if failure:
        return

    # The test called "pages" is no program: it checks the links of the release's whole tree.
    tests = json.loads((build / "meson-info/intro-tests.json").read_text("utf-8"))
    names = [test["name"] for test in tests if test["name"] != "pages"]
    ran = run("meson", "test", "-C", build, "--no-rebuild", "--timeout-multiplier=10", *names)
    log = (build / "meson-logs/testlog.json").read_text("utf-8").splitlines()
    results = [json.loads(line) for line in log]
    yield f"all {len(names)} of their tests run", "" if len(results) == len(names) else ran.stdout
    for result in sorted(results, key=lambda result: result["name"]):
        output = f"{result['stdout']}{result.get('stderr', '')}Its result is {result['result']}."
        yield result["name"].removeprefix("released:"), "" if result["result"] == "OK" else output


def judge_release(version: str, options: list[str]) -> Iterator[Verdict]:
    archive = RELEASED / f"{version}.tar.gz"
    if not archive.is_file():
        yield "it is kept", f"There is no {archive}. Run: scripts/keep-release {version} COMMIT"
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xzf", archive, "-C", folder], check=True)
        for name, old, new in UPGRADE_STEPS.get(version, []):
            file = Path(folder) / name
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        yield from judge_headers(Path(folder))
        yield from judge_programs(Path(folder), options)


def main(today: str, command: str, *options: str) -> None:
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    versions = set(re.findall(r"^## (\d+\.\d+\.\d+)", changelog, re.MULTILINE)) - {today}
    versions |= {archive.name.removesuffix(".tar.gz") for archive in RELEASED.glob("*.tar.gz")}
    if not versions:
        sys.exit("CHANGELOG.md names no earlier release.")
    count = 0
    for version in sorted(versions):
        for sentence, faults in judge_release(version, [f"-Dcommand={Path(command).resolve()}", *options]):
            count += 1
            print(f"{'not ok' if faults else 'ok'} {count} - {version}: {sentence}", *faults.splitlines(), sep="\n# ")
    print(f"1..{count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
