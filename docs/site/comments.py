#!/usr/bin/python3
"""Prints a header with its comments marked for Doxygen: comments.py HEADER

The headers have plain comments, and where one stands says what it is about:

    before a declaration         that declaration
    after code, on its line      that member
    before an empty line         the file, as the one at its top is
    after a row of handles       the handle that the row declares
"""
import re
import sys
from pathlib import Path

# A directive is matched so that the comments in it are passed over.
DIRECTIVE_OR_COMMENT = re.compile(r"^#define (?:.*\\\n)+.*|/\*((?s:.*?))\*/", re.MULTILINE)
HANDLE_ROW = re.compile(r"X\((gas_\w+), with\) */\*(.*?)\*/")
# Doxygen reads on past such a line for more arguments, and loses the directive that follows.
MACRO_ALONE = re.compile(r"^GAS_\w+\(.*\)$", re.MULTILINE)
CODE_OR_COMMAND = re.compile(r"(^ \*     .*|`[^`]*`)|([\\@&$#<>%])", re.MULTILINE)


def as_text(comment: str) -> str:
    """Escapes what Doxygen would take for a command. Code it already leaves alone."""
    return CODE_OR_COMMAND.sub(lambda found: found[1] or "\\" + found[2], comment)


def marked(found: re.Match[str]) -> str:
    comment = found[1]
    if comment is None or comment.startswith((" ----", " clang-format", " NOLINT")):
        return found[0]
    before = found.string[: found.start()]
    if before.rpartition("\n")[2].strip():
        return f"/**<{as_text(comment)}*/"
    if not before or found.string.startswith("\n\n", found.end()):
        return f"/** @file\n *{as_text(comment)}*/"
    return f"/**{as_text(comment)}*/"


def main() -> None:
    header = Path(sys.argv[1]).read_text("utf-8")
    print(DIRECTIVE_OR_COMMENT.sub(marked, MACRO_ALONE.sub(r"\g<0>;", header)))
    for name, comment in HANDLE_ROW.findall(header):
        print(f"/** @struct {name}\n *{as_text(comment)}*/")


main()
