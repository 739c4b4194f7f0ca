"""Reads the classes that Godot sees out of the comments in the extension's C sources.

A comment that opens with two stars declares one thing. Its first line, with any more that an open
bracket needs, is the declaration. The rest is its help in the editor, in Godot's BBCode.

    class GasActor extends Node [abstract|internal]
    func GasActor.activate(ability: StringName, target: Variant = null) -> bool [static]
    override GasActor._unhandled_input(event: Object) -> void    one of Godot's virtual methods
    virtual GasAbility._activate() -> void                       one for scripts to write
    signal GasActor.tag_added(tag: StringName)
    group GasActor.Input                                         a heading in the inspector
    setting GasActor.radius: float = 0.5 [RANGE "0,10"]          stored, and in the inspector
    property GasActor.facing: Variant [settable]                 worked out by C functions
    field GasNotice.value: float                                 of a record; read-only
    enum Gas.Relation = gas_relation [RELATION_ for GAS_]        from the library's headers
    enum GasWorld.Space = SPACE_AUTO, SPACE_2D                   the extension's own

The C function of GasActor.activate is actor_activate, and those of the property are
actor_get_facing and actor_set_facing. Their prototypes are generated, so the compiler holds the
code to the declaration.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

import api

# A class has whichever of these the sources define, as actor_notify. classes.h describes them.
HOOKS = ("init", "notify", "setting_changed", "adjust_property", "dispose")


class DeclarationError(Exception):
    """A comment that opens with two stars cannot be read."""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None = None  # As GDScript spells it.


@dataclass(frozen=True)
class Method:
    kind: str  # func, override, virtual or signal.
    name: str
    parameters: tuple[Parameter, ...]
    result: str
    static: bool
    help: str


@dataclass(frozen=True)
class Property:
    kind: str  # setting, property, field or group.
    name: str
    type: str = ""
    default: str | None = None
    hint: str = "NONE"  # The end of the name of a PROPERTY_HINT_.
    hint_text: str = ""
    settable: bool = False
    help: str = ""


@dataclass(frozen=True)
class Constant:
    enum: str
    name: str
    value: int
    is_bit: bool
    help: str


@dataclass
class Class:
    name: str
    parent: str = ""
    flag: str = ""
    help: str = ""
    hooks: list[str] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)

    @property
    def prefix(self) -> str:
        """Of its C functions: "error_watcher" for GasErrorWatcher."""
        return re.sub(r"(?<!^)(?=[A-Z])", "_", self.name.removeprefix("Gas")).lower() or "library"


def match(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text)
    if not found:
        raise DeclarationError(f"cannot read '{text}'")
    return found


def split_comment(comment: str) -> tuple[str, str]:
    """Gives the declaration, and the help with a line for each paragraph or line of code."""
    lines = [re.sub(r"^ \*( |$)", "", line).rstrip() for line in comment.split("\n")]
    head = lines.pop(0)
    while head.count("(") > head.count(")") or head.endswith((",", "\\")):
        head = head.removesuffix("\\").rstrip() + " " + lines.pop(0).strip()
    parts = re.split(r"(\[codeblock\].*?\[/codeblock\])", "\n".join(lines), flags=re.DOTALL)
    paragraphs = []
    for index, part in enumerate(parts):
        paragraphs += [part] if index % 2 else [" ".join(text.split()) for text in part.split("\n\n")]
    return head, "\n".join(filter(None, paragraphs))


def read_method(kind: str, text: str, help_text: str) -> Method:
    name, listed, result, static = match(r"(\w+)\((.*)\)(?: -> (\S+))?( \[static\])?", text).groups()
    parameters = [match(r"(\w+): (\S+)(?: = (.+))?", part) for part in listed.split(", ") if part]
    return Method(kind, name, tuple(Parameter(*found.groups()) for found in parameters),
                  result or "void", bool(static), help_text)


def read_property(kind: str, text: str, help_text: str) -> Property:
    if kind == "group":
        return Property(kind, text)
    name, type_name, default, hint, hint_text = match(
        r'(\w+): (\S+)(?: = (\S+))?(?: \[(\w+)(?: "(.*)")?\])?', text).groups()
    if kind == "setting":
        return Property(kind, name, type_name, default, hint or "NONE", hint_text or "", True, help_text)
    return Property(kind, name, type_name, settable=hint == "settable", help=help_text)


def read_enum(text: str, help_text: str, library: api.Api) -> list[Constant]:
    name, source, new, old, bits = match(r"(\w+) = ([^\[]+?)(?: \[(\w*) for (\w+)( bits)?\])?", text).groups()
    if old is None:
        helps = help_text.split("\n")
        return [Constant(name, own, value, False, helps[value]) for value, own in enumerate(source.split(", "))]
    return [Constant(name, new + value.name.removeprefix(old), int(value.value), bool(bits), "")
            for value in library.enums[source].values if not value.name.endswith("_KIND_COUNT")]


def add(classes: dict[str, Class], comment: str, library: api.Api) -> None:
    head, help_text = split_comment(comment)
    kind, owner_name, rest = match(r"(\w+) (\w+)[. ](.*)", head).groups()
    owner = classes.setdefault(owner_name, Class(owner_name))
    if kind == "class":
        parent, flag = match(r"extends (\w+)(?: \[(abstract|internal)\])?", rest).groups()
        owner.parent, owner.flag, owner.help = parent, flag or "", help_text
    elif kind in ("func", "override", "virtual", "signal"):
        owner.methods.append(read_method(kind, rest, help_text))
    elif kind in ("setting", "property", "field", "group"):
        owner.properties.append(read_property(kind, rest, help_text))
    elif kind == "enum":
        owner.constants += read_enum(rest, help_text, library)
    else:
        raise DeclarationError(f"'{kind}' is no kind of declaration")
    is_shown = kind not in ("override", "group", "enum") and not rest.startswith("_")
    if is_shown and not help_text:
        raise DeclarationError(f"'{head}' has no help")


def read(sources: dict[Path, str], library: api.Api) -> list[Class]:
    classes: dict[str, Class] = {}
    for path, text in sources.items():
        for comment in re.finditer(r"^/\*\* (.*?)\*/", text, re.MULTILINE | re.DOTALL):
            try:
                add(classes, comment.group(1), library)
            except DeclarationError as error:
                line = text.count("\n", 0, comment.start()) + 1
                raise DeclarationError(f"{path}:{line}: {error}") from None
    code = "\n".join(sources.values())
    for declared in classes.values():
        if not declared.parent:
            raise DeclarationError(f"the class {declared.name} is not declared")
        declared.hooks = [hook for hook in HOOKS if f"\nvoid {declared.prefix}_{hook}(" in code]
    return list(classes.values())
