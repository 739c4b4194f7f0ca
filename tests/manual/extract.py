#!/usr/bin/env python3
"""extract.py STAMP PAGE...: writes each block of the pages beside STAMP, as PAGE-N.inc, .cs, .yaml or .text.

A comment on a line of its own, after a blank one, starts a new part of a C block, so that a test can
put a loop around "Each frame". The parts are PAGE-Na.inc, PAGE-Nb.inc and so on.
"""
import re
import sys
from pathlib import Path
from string import ascii_lowercase

ENDINGS = {"c": "inc", "csharp": "cs", "yaml": "yaml", "text": "text"}


def blocks_of(page):
    """Gives each block's file name and text."""
    text = page.read_text("utf-8")
    counts = dict.fromkeys(ENDINGS, 0)
    for block in re.finditer(r"^```(c|csharp|yaml|text)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        language, body = block.groups()
        counts[language] += 1
        stem = f"{page.stem.lower()}-{counts[language]}"
        if language != "c":
            yield f"{stem}.{ENDINGS[language]}", body
            continue
        line = text.count("\n", 0, block.start(2)) + 1
        parts = re.split(r"(?<=\n\n)(?=/\*)", body)
        for letter, part in zip(ascii_lowercase if len(parts) > 1 else [""], parts):
            yield f"{stem}{letter}.inc", f'#line {line} "{page.name}"\n{part}'
            line += part.count("\n")


def main(stamp, *pages):
    for page in map(Path, pages):
        for name, text in blocks_of(page):
            (Path(stamp).parent / name).write_text(text, "utf-8")
    Path(stamp).write_text("/* Written anew with the blocks. */\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
