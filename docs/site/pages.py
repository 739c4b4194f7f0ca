"""Lays out what MkDocs builds the site from, in FOLDER/pages and FOLDER/mkdocs.yml: pages.py FOLDER

The manual links to examples and their folders, as a repository's viewer shows them. So each file or
folder that a link reaches becomes a page.
"""
import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
LINK = re.compile(r"(?<=\]\()(?!http)([^)#]+)")
LANGUAGES = {".c": "c", ".h": "c", ".cpp": "cpp", ".cs": "csharp", ".gd": "gdscript", ".yaml": "yaml", ".json": "json", ".sh": "sh"}
PICTURES = {".png", ".svg"}


def page_of(source: Path) -> Path:
    """Its place under FOLDER/pages."""
    place = source.relative_to(ROOT)
    if source.is_dir():
        return place / "index.md"
    if source.name == "README.md":
        return place.with_name("index.md")
    return place if source.suffix in {".md", *PICTURES} else place.with_name(f"{place.name}.md")


def is_shown(source: Path) -> bool:
    return source.is_dir() or source.suffix in LANGUAGES or source.name == "meson.build"


def markdown_of(source: Path) -> str:
    title = f"# `{source.relative_to(ROOT)}`\n\n"
    if source.is_dir():
        readme = source / "README.md"
        listing = "".join(f"- [`{file.name}`]({file.name})\n" for file in sorted(source.iterdir()) if is_shown(file))
        return readme.read_text("utf-8") if readme.exists() else title + listing
    if source.suffix == ".md":
        return source.read_text("utf-8")
    return f"{title}`````{LANGUAGES.get(source.suffix, 'text')}\n{source.read_text('utf-8')}`````\n"


def lay_out(source: Path, pages: Path) -> None:
    """Writes its page, and the pages of all that it links to."""
    page = pages / page_of(source)
    if page.exists():
        return
    page.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix in PICTURES:
        shutil.copy(source, page)
        return
    page.touch()

    def follow(link: re.Match[str]) -> str:
        target = ((source if source.is_dir() else source.parent) / link[1]).resolve(strict=True)
        if target == ROOT / "include/gaskit":
            return os.path.relpath(pages / "reference.md", page.parent)
        lay_out(target, pages)
        return os.path.relpath(pages / page_of(target), page.parent)

    text = markdown_of(source)
    is_prose = source.is_dir() or source.suffix == ".md"
    page.write_text(LINK.sub(follow, text) if is_prose else text, "utf-8")


def navigation() -> list[Any]:
    """The README's sections under "Manual", with their pages in its order."""
    manual = README.read_text("utf-8").partition("\n## Manual\n")[2]
    sections: list[Any] = []
    for title, body in re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", manual, re.MULTILINE):
        sections.append({title: list(dict.fromkeys(re.findall(r"\]\((docs/[^)#]+\.md)\)", body)))})
    return [{"Overview": "index.md"}, *sections, "reference.md", {"Examples": "examples/index.md"}, "CHANGELOG.md"]


def main() -> None:
    folder = Path(sys.argv[1])
    lay_out(README, folder / "pages")
    settings = {"INHERIT": str(ROOT / "docs/site/mkdocs.yml"), "docs_dir": "pages", "nav": navigation()}
    (folder / "mkdocs.yml").write_text(json.dumps(settings), "utf-8")


main()
