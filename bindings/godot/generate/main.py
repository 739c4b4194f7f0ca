"""main.py EXTENSION_API OUTPUT_FOLDER SOURCE...: writes generated.h, generated.c and gaskit.gdextension.

They hold the tables that classes.c registers, a prototype and an adapter for each declared function, the names and
the engine's methods that the sources use, and the editor's help. EXTENSION_API is what Godot's --dump-extension-api
writes. declarations.py says how a class is declared.
"""

from __future__ import annotations

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import api
import declarations
import reference
from declarations import Class, Method, Parameter, Property

# How a value of each of these types reaches C: its type there, and its member of `argument`.
UNBOXED = {"bool": ("bool ", "flag"), "int": ("int64_t ", "whole"), "float": ("double ", "real"),
           "StringName": ("string_name ", "name")}
BOXED = ("value ", "boxed")

# The macros whose first argument is a name that the engine must intern.
NAMING = r"\b(?:NAME|CALL|GET|SET|NEW|SINGLETON|IS_A|AT|PUT|EMIT|IS_HEARD|CALL_STATIC)\((\w+)"


@dataclass(frozen=True)
class Function:
    """A method as Godot sees it, and the C statement that does it."""

    method: Method
    statement: str


class Engine:
    """What the Godot that is being built against says of itself."""

    def __init__(self, path: Path) -> None:
        dump = json.loads(path.read_text("utf-8"))
        self.version = f"{dump['header']['version_major']}.{dump['header']['version_minor']}"
        self.classes: dict[str, Any] = {entry["name"]: entry for entry in dump["classes"]}
        self.builtins = {entry["name"] for entry in dump["builtin_classes"]}
        self.constants = {value["name"]: value["value"] for enum in dump["global_enums"] for value in enum["values"]}
        for owner in ("Object", "Node"):
            self.constants.update({value["name"]: value["value"] for value in self.classes[owner]["constants"]})
        for owner in ("EditorExportPlatform", "FileAccess", "Logger", "MultiplayerAPI", "MultiplayerPeer"):
            self.constants.update({value["name"]: value["value"]
                                   for enum in self.classes[owner]["enums"] for value in enum["values"]})

    def hash_of(self, owner: str, name: str) -> int:
        return next(int(method["hash"]) for method in self.classes[owner]["methods"] if method["name"] == name)


def quoted(text: str) -> str:
    return json.dumps(text).replace("?", "\\?")


def is_enum(type_name: str) -> bool:
    return type_name == "Error" or "." in type_name


def passing(type_name: str) -> tuple[str, str]:
    return UNBOXED.get("int" if is_enum(type_name) else type_name, BOXED)


def returning(type_name: str) -> tuple[str, str]:
    """Only what is plain data is given back unboxed."""
    return BOXED if type_name == "StringName" else passing(type_name)


class Writer:
    def __init__(self, classes: list[Class], engine: Engine) -> None:
        self.classes = {declared.name: declared for declared in classes}
        self.engine = engine
        self.header: list[str] = []
        self.code: list[str] = []

    def variant_type(self, name: str) -> str:
        if name in ("Variant", "void"):
            name = "Nil"
        elif is_enum(name):
            name = "int"
        elif name.startswith("Array["):
            name = "Array"
        elif name in self.classes or name in self.engine.classes:
            name = "Object"
        elif name not in self.engine.builtins:
            raise declarations.DeclarationError(f"'{name}' is no type")
        return "GDEXTENSION_VARIANT_TYPE_" + re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).upper()

    def is_counted(self, name: str) -> bool:
        name = self.classes[name].parent if name in self.classes else name
        return name in self.engine.classes and bool(self.engine.classes[name]["is_refcounted"])

    def slot(self, name: str, type_name: str, default: str | None = None) -> str:
        """Initialises a slot_info."""
        members = [f".name = {quoted(name)}", f".type = {self.variant_type(type_name)}"]
        if type_name.startswith("Array["):
            item = type_name[len("Array["):-1]
            members += [f".item_type = {self.variant_type(item)}", f".detail = {quoted(item)}"]
        elif is_enum(type_name) or members[1].endswith("OBJECT"):
            members += [f".detail = {quoted(type_name)}", f".counted = {int(self.is_counted(type_name))}"]
        if default is not None:
            number = {"true": "1", "false": "0"}.get(default, default if re.match(r"[-\d]", default) else "0")
            members += [".has_default = true", f".number = {number}"]
        return "{" + ", ".join(members) + "}"

    def forward(self, declared: Class, method: Method) -> Function:
        """Declares the C function of a method."""
        function = f"{declared.prefix}_{method.name.lstrip('_')}"
        formal = [passing(p.type)[0].rstrip() for p in method.parameters]
        actual = [f"in[{i}].{passing(p.type)[1]}" for i, p in enumerate(method.parameters)]
        if not method.static:
            formal, actual = [f"gd_{declared.prefix} *", *formal], ["self", *actual]
        c_type, member = ("void ", "") if method.result == "void" else returning(method.result)
        self.header.append(f"{c_type}{function}({', '.join(formal) or 'void'});")
        return Function(method, (f"out->{member} = " if member else "") + f"{function}({', '.join(actual)});")

    def accessors(self, declared: Class, member: Property) -> list[Function]:
        getter = Method("func", f"get_{member.name}", (), member.type, False, "")
        setter = Method("func", f"set_{member.name}", (Parameter("value", member.type),), "void", False, "")
        if member.kind == "property":
            return [self.forward(declared, method) for method in (getter, setter)[:1 + member.settable]]
        kept = returning(member.type)[1]
        if member.kind == "field":
            read = f"field_of(self, NAME({member.name}))"
            unbox = {"flag": "as_bool", "whole": "as_int", "real": "as_real", "boxed": ""}[kept]
            return [Function(getter, f"out->{kept} = {unbox}({read});")]
        place = f"((gd_{declared.prefix} *)self)->settings.{member.name}"
        given = "of_name(in[0].name)" if member.type == "StringName" else f"in[0].{kept}"
        store = f"keep(&{place}, {given});" if kept == "boxed" else f"{place} = {given};"
        if "setting_changed" in declared.hooks:
            store += f" {declared.prefix}_setting_changed(self, NAME({member.name}));"
        return [Function(getter, f"out->{kept} = {'&' if kept == 'boxed' else ''}{place};"), Function(setter, store)]

    def method_row(self, declared: Class, method: Method, statement: str | None) -> str:
        adapter = "NULL"
        if statement:
            adapter = f"adapt_{declared.prefix}_{method.name}"
            self.code.append(f"static void {adapter}(void *self, const argument *in, argument *out) {{\n"
                             f"    (void)self, (void)in, (void)out;\n    {statement}\n}}")
        slots = ", ".join(self.slot(p.name, p.type, p.default) for p in method.parameters)
        return (f"{{.kind = {method.kind.upper()}_METHOD, .adapter = {adapter}, .is_static = {int(method.static)}, "
                f".returns = {int(method.result != 'void')}, .result = {self.slot(method.name, method.result)}, "
                f".count = {len(method.parameters)}" + (f", .parameters = (const slot_info[]){{{slots}}}}}" if slots else "}"))

    def property_row(self, declared: Class, member: Property) -> str:
        row = f".kind = {member.kind.upper()}_PROPERTY, .slot = {self.slot(member.name, member.type or 'void', member.default)}"
        row += f", .settable = {int(member.settable)}, .hint = {self.engine.constants['PROPERTY_HINT_' + member.hint]}"
        row += f", .hint_text = {quoted(member.hint_text)}"
        if member.kind == "setting":
            row += f", .offset = offsetof(gd_{declared.prefix}, settings.{member.name})"
        return "{" + row + "}"

    def table(self, row_type: str, name: str, rows: list[str]) -> str:
        """Writes the rows, and gives the pointer and the count for a class_info."""
        if not rows:
            return "NULL, 0"
        self.code.append(f"static const {row_type} {name}[] = {{\n    " + ",\n    ".join(rows) + "};")
        return f"{name}, {len(rows)}"

    def hooks(self, declared: Class) -> str:
        extra = {"notify": ("int32_t", "what"), "setting_changed": ("string_name", "setting"),
                 "adjust_property": ("GDExtensionPropertyInfo *", "property")}
        members = ""
        for hook in declared.hooks:
            function = f"{declared.prefix}_{hook}"
            formal, actual = (f", {' '.join(extra[hook])}", f", {extra[hook][1]}") if hook in extra else ("", "")
            self.header.append(f"void {function}(gd_{declared.prefix} *self{formal});")
            if hook != "setting_changed":
                self.code.append(f"static void hook_{function}(void *self{formal}) {{ {function}(self{actual}); }}")
                members += f", .{hook} = hook_{function}"
        return members

    def write_class(self, declared: Class) -> None:
        prefix = declared.prefix
        self.header.append(f"\ntypedef struct gd_{prefix} gd_{prefix};\nextern const class_info {prefix.upper()}_CLASS;")
        settings = [member for member in declared.properties if member.kind == "setting"]
        if settings:
            members = "".join(f"    {returning(s.type)[0].replace('value', 'variant')}{s.name};\n" for s in settings)
            self.header.append(f"typedef struct {prefix}_settings {{\n{members}}} {prefix}_settings;")
        self.header += [f"#define {prefix.upper()}_{c.name} {c.value}" for c in declared.constants if c.help]

        functions = [self.forward(declared, m) for m in declared.methods if m.kind in ("func", "override")]
        functions += [f for member in declared.properties if member.kind != "group" for f in self.accessors(declared, member)]
        methods = [self.method_row(declared, function.method, function.statement) for function in functions]
        methods += [self.method_row(declared, m, None) for m in declared.methods if m.kind in ("virtual", "signal")]
        constants = [f"{{{quoted(c.enum)}, {quoted(c.name)}, {c.value}, {int(c.is_bit)}}}" for c in declared.constants]
        tables = [self.table("method_info", f"{prefix}_methods", methods),
                  self.table("property_info", f"{prefix}_properties", [self.property_row(declared, p) for p in declared.properties]),
                  self.table("constant_info", f"{prefix}_constants", constants)]
        hooks = self.hooks(declared)
        is_editors = declared.parent.startswith("Editor")
        self.code.append(
            f"const class_info {prefix.upper()}_CLASS = {{\n    {quoted(declared.name)}, {quoted(declared.parent)}, "
            f"sizeof(gd_{prefix}), {', '.join(tables)}{hooks},\n    .is_abstract = {int(declared.flag == 'abstract')}, "
            f".is_internal = {int(declared.flag == 'internal')}, .is_editors = {int(is_editors)},\n"
            f"    .help = {quoted(reference.page_of(declared))}}};\n")

    def write_lookups(self, code: str) -> None:
        """The names, methods and constants of the engine's that `code` uses."""
        names = sorted(set(re.findall(NAMING, code)))
        binds = sorted(set(re.findall(r"\bBIND\(([A-Z]\w+), (\w+)\)", code)))
        self.header.append("\nenum {\n" + "".join(f"    NAMED_{name},\n" for name in names) + "    NAME_COUNT\n};")
        self.header.append("enum {\n" + "".join(f"    BOUND_{a}_{b},\n" for a, b in binds) + "    BIND_COUNT\n};")
        self.header += [f"#define GODOT_{name} {self.engine.constants[name]}"
                        for name in sorted(set(re.findall(r"\bGODOT_([A-Z0-9_]+)\b(?<!_H)", code)))]
        self.code.append(f"const char *const NAME_TEXTS[] = {{{', '.join(map(quoted, names))}}};")
        rows = ", ".join(f"{{{quoted(a)}, {quoted(b)}, {self.engine.hash_of(a, b)}}}" for a, b in binds)
        self.code.append(f"const bind_info BIND_INFOS[] = {{{rows}}};")


def manifest(engine: Engine, classes: list[Class]) -> str:
    icons = "".join(f'{c.name} = "icons/{c.prefix}.svg"\n' for c in classes if c.parent == "Node")
    return (f'[configuration]\n\nentry_symbol = "gaskit_godot_init"\ncompatibility_minimum = "{engine.version}"\n\n'
            '[libraries]\n\nlinux.x86_64.single = "bin/libgaskit-godot.so"\n'
            'windows.x86_64.single = "bin/libgaskit-godot.dll"\n\n'
            '[dependencies]\n\nlinux.x86_64 = {"bin/libcivetweb.so.1": ""}\n\n'
            f'[icons]\n\n{icons}')


def main(extension_api: str, output: str, *paths: str) -> None:
    library = api.read()
    engine = Engine(Path(extension_api))
    sources = {Path(path): Path(path).read_text("utf-8") for path in paths}
    classes = declarations.read(sources, library)
    for link in reference.broken_links(classes):
        raise declarations.DeclarationError(f"the help links to nothing: {link}")

    writer = Writer(classes, engine)
    for declared in classes:
        writer.write_class(declared)
    listed = "".join(f"&{declared.prefix.upper()}_CLASS, " for declared in classes)
    writer.code.append(f"const class_info *const CLASSES[] = {{{listed}NULL}};")
    writer.write_lookups(re.sub(r"#define (.*\\\n)*.*", "", "\n".join([*sources.values(), *writer.code])))
    writer.header.append(f"#define GENERATED_FOR_VERSION {quoted(library.version)}")

    notice = "/* Written by bindings/godot/generate. */\n"
    texts = {"generated.h": notice + "\n".join(writer.header) + "\n",
             "generated.c": notice + '#include "structs.h"\n\n' + "\n".join(writer.code) + "\n",
             "gaskit.gdextension": manifest(engine, classes)}
    for name, text in texts.items():
        file = Path(output) / name
        if not file.exists() or file.read_text("utf-8") != text:  # So that nothing is compiled for no change.
            file.write_text(text, "utf-8")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except declarations.DeclarationError as error:
        sys.exit(str(error))
