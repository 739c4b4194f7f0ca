"""Writes a class's page of the editor's help, in the XML of Godot's class reference."""

from __future__ import annotations

import re
from typing import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from declarations import Class


def type_attributes(name: str) -> dict[str, str]:
    if name == "Error" or "." in name:
        return {"type": "int", "enum": name}
    return {"type": re.sub(r"Array\[(\w+)\]", r"\1[]", name)}


def page_of(declared: Class) -> str:
    page = Element("class", name=declared.name, inherits=declared.parent)
    brief, _, description = declared.help.partition("\n")
    SubElement(page, "brief_description").text = brief
    SubElement(page, "description").text = description
    sections = {name: SubElement(page, name) for name in ("methods", "members", "signals", "constants")}
    for method in declared.methods:
        if method.kind == "override":
            continue
        tag = "signal" if method.kind == "signal" else "method"
        entry = SubElement(sections[tag + "s"], tag, name=method.name)
        if tag == "method":
            SubElement(entry, "return", type_attributes(method.result))
        for index, parameter in enumerate(method.parameters):
            SubElement(entry, "param", type_attributes(parameter.type), index=str(index), name=parameter.name)
        SubElement(entry, "description").text = method.help
    for member in declared.properties:
        if member.kind != "group":
            SubElement(sections["members"], "member", type_attributes(member.type), name=member.name).text = member.help
    for constant in declared.constants:
        SubElement(sections["constants"], "constant", name=constant.name, value=str(constant.value),
                   enum=constant.enum).text = constant.help
    return tostring(page, encoding="unicode", short_empty_elements=False)


def broken_links(classes: list[Class]) -> Iterator[str]:
    """Each link in the help to a member of these classes, or to a parameter, that does not exist."""
    members = {declared.name: {"method": {m.name for m in declared.methods if m.kind != "signal"},
                               "signal": {m.name for m in declared.methods if m.kind == "signal"},
                               "member": {p.name for p in declared.properties},
                               "constant": {c.name for c in declared.constants},
                               "enum": {c.enum for c in declared.constants}} for declared in classes}
    for declared in classes:
        helps = [(declared.help, set[str]())] + [(member.help, set[str]()) for member in declared.properties]
        helps += [(method.help, {p.name for p in method.parameters}) for method in declared.methods]
        for text, parameters in helps:
            for kind, owner, name in re.findall(r"\[(method|signal|member|constant|enum|param) (?:(\w+)\.)?(\w+)\]", text):
                known = members.get(owner or declared.name)
                if known and name not in (parameters if kind == "param" else known[kind]):
                    yield f"{declared.name}: [{kind} {name}]"
