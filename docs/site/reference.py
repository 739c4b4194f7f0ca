"""Prints the index of the reference as Markdown, from Doxygen's XML: reference.py FOLDER

Doxygen's own pages are not in the site's search, and this one is. It fails if a name has no description.
"""
import html
import sys
from pathlib import Path
from typing import Iterator, NamedTuple
from xml.etree.ElementTree import Element, parse

KINDS = {"function", "struct", "union", "enum", "typedef", "define"}


class Entry(NamedTuple):
    name: str
    description: str
    page: str
    line: int


def description_of(element: Element) -> str:
    parts = (part for tag in ("briefdescription", "detaileddescription") for part in element.findall(f"{tag}/para"))
    return " ".join(" ".join("".join(part.itertext()) for part in parts).split())


def entry_of(element: Element) -> Entry:
    # A member's id is its page's, then "_1", then its anchor.
    is_member = element.tag == "memberdef"
    page, _, anchor = element.attrib["id"].rpartition("_1") if is_member else (element.attrib["id"], "", "")
    name = element.findtext("name") or element.findtext("compoundname") or ""
    line = next(int(location.get("line", 0)) for location in element.findall("location"))
    return Entry(name, description_of(element), f"reference/{page}.html#{anchor}", line)


def entries_of(header: Element, folder: Path) -> Iterator[Entry]:
    structs = (parse(folder / f"{inner.attrib['refid']}.xml").getroot()[0] for inner in header.findall("innerclass"))
    for element in (*header.iter("memberdef"), *structs):
        if element.get("kind") in KINDS:
            yield entry_of(element)


def as_text(description: str) -> str:
    return html.escape(description).translate({ord(mark): f"&#{ord(mark)};" for mark in "\\`*_[]|"})


def main() -> None:
    folder = Path(sys.argv[1])
    print("# Reference\n\nEvery public call, type and macro, by header. Each name leads to its whole declaration.")
    print("[Concepts and rules](docs/concepts.md) has what holds for all of them.")
    undescribed = []
    for file in sorted(folder.glob("*_8h.xml")):
        header = parse(file).getroot()[0]
        whole = entry_of(header)
        entries = sorted(entries_of(header, folder), key=lambda entry: entry.line)
        undescribed += [f"{whole.name}: {entry.name}" for entry in (whole, *entries) if not entry.description]
        print(f"\n## [{whole.name}]({whole.page})\n\n{as_text(whole.description)}")
        for entry in entries:
            print(f"\n#### [`{entry.name}`]({entry.page})\n\n{as_text(entry.description)}")
    if undescribed:
        sys.exit("\n".join(["These need a comment:", *undescribed]))


main()
