#!/usr/bin/env python3
"""Checks the manual's links and names, that a test uses each of its blocks, and that each test is built.

It prints TAP. The arguments are the C compiler's command.
"""
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from extract import blocks_of

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COMPILER = sys.argv[1:]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(*patterns, under=ROOT):
    return "".join(file.read_text("utf-8") for pattern in patterns for file in under.glob(pattern))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.name}: {path}#{anchor}"


def every_name_is_in_a_header():
    # Macros make some of the enumerators, so the preprocessor's output counts too.
    expanded = subprocess.run([*COMPILER, "-E", *ROOT.glob("include/gaskit/*.h")],
                              capture_output=True, encoding="utf-8", check=True).stdout
    known = set(re.findall(r"\w+", text_of("include/gaskit/*.h") + expanded))
    for page in PAGES:
        for name in re.findall(r"\b(?:gas|GAS)_\w*[A-Za-z0-9]\b", page.read_text("utf-8")):
            if name not in known:
                yield f"{page.name}: {name}"


def every_block_is_used_by_a_test():
    tests = text_of("*.c", "*.sh", under=HERE) + text_of("bindings/*/build.sh")
    return (name for page in PAGES for name, _ in blocks_of(page) if f'"{name}"' not in tests)


def the_readme_lists_every_page():
    return (page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in text_of("README.md"))


def the_cookbook_lists_every_mechanic():
    return (file.name for file in ROOT.glob("examples/mechanics/*.yaml") if f"/{file.name})" not in text_of("docs/cookbook.md"))


def every_test_file_is_in_the_build():
    tests = ROOT / "tests"
    for file in sorted(tests.glob("**/test_*.c")):
        builds = text_of("meson.build", under=file.parent) + text_of("meson.build", under=tests)
        if not re.search(rf"'(test_)?{file.stem.removeprefix('test_')}(\.c)?'", builds):
            yield file.relative_to(ROOT)


CHECKS = [every_test_file_is_in_the_build, every_link_leads_somewhere, every_name_is_in_a_header, every_block_is_used_by_a_test,
          the_readme_lists_every_page, the_cookbook_lists_every_mechanic]
print(f"1..{len(CHECKS)}")
for number, check in enumerate(CHECKS, 1):
    faults = list(check())
    print(f"{'not ok' if faults else 'ok'} {number} - {check.__name__}", *faults, sep="\n# ")
