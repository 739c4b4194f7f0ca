"""Reads gaskit's public headers into a model, from which each binding generates its low level.

    import api
    for function in api.read().functions.values(): ...

It needs Debian's python3-clang, so run it with /usr/bin/python3. Run as a program, it prints how
much it has found. Sizes and offsets are those of a 64-bit target, where Linux and Windows agree.
"""

from __future__ import annotations

import ctypes
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator, Union

from clang import cindex  # type: ignore[import]

INCLUDE = Path(__file__).resolve().parents[2] / "include"

# The headers of the libraries other than libgaskit.
LIBRARY_OF_HEADER = {
    "content.h": "gaskit-content",
    "gltf.h": "gaskit-content",
    "scenario.h": "gaskit-content",
    "simulator.h": "gaskit-content",
    "enet.h": "gaskit-enet",
    "debugger.h": "gaskit-debugger",
}

# ---- Types ----


@dataclass(frozen=True)
class Scalar:
    """void, bool, char, float, double, size_t, gas_time, or a fixed-width integer as int32_t."""

    name: str


@dataclass(frozen=True)
class Named:
    """A key of Api.structs or of Api.enums."""

    name: str


@dataclass(frozen=True)
class Pointer:
    to: Type
    const: bool  # Of what it points to.


@dataclass(frozen=True)
class Array:
    of: Type
    count: int


@dataclass(frozen=True)
class ListOf:
    """A GAS_LIST_OF: a pointer to items, a count and a stride."""

    of: Type


@dataclass(frozen=True)
class Signature:
    """What a pointer to a function points to."""

    result: Type
    parameters: tuple[Type, ...]


Type = Union[Scalar, Named, Pointer, Array, ListOf, Signature]

TEXT = Pointer(Scalar("char"), const=True)

# ---- Declarations. A comment is one line of text, or "". ----


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[Parameter, ...]
    comment: str
    header: str  # As "world.h".

    @property
    def library(self) -> str:
        return LIBRARY_OF_HEADER.get(self.header, "gaskit")


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    offset: int  # In bytes. The members of an unnamed union are fields with the same offset.
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Field, ...]  # Empty if it is opaque, as gas_world is.
    size: int  # 0 if it is opaque.
    alignment: int
    comment: str
    header: str


@dataclass(frozen=True)
class Constant:
    """An enumerator, or a macro that is a number."""

    name: str
    type: Scalar
    value: int | float
    comment: str


@dataclass(frozen=True)
class Enum:
    name: str
    values: tuple[Constant, ...]
    comment: str
    header: str


@dataclass
class Api:
    """Each table is by name, in the order of the headers."""

    functions: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)

    @property
    def version(self) -> str:
        """What gas_version() must give."""
        parts = (self.constants[f"GAS_VERSION_{part}"] for part in ("MAJOR", "MINOR", "PATCH"))
        return ".".join(str(part.value) for part in parts)

    def handle_kind(self, name: str) -> str | None:
        """The gas_field_type of a handle, as "ACTOR" or "INSTANCE". None for any other struct."""
        struct = self.structs[name]
        if name in ("gas_actor", "gas_tag"):
            return name.removeprefix("gas_").upper()
        if struct.header != "handles.h" or not struct.fields:
            return None
        return "DEFINITION" if len(struct.fields) == 1 else "INSTANCE"


class HeaderError(Exception):
    """The headers do not compile, or have something that the model cannot hold."""


# ---- Reading. Clang's cursors and types have no annotations, so they are Any. ----

_Kind = cindex.CursorKind
_TypeKind = cindex.TypeKind

_KEPT_TYPEDEF = re.compile(r"u?int(8|16|32|64)_t|size_t|gas_time")
_SCALARS = {
    _TypeKind.VOID: "void",
    _TypeKind.BOOL: "bool",
    _TypeKind.CHAR_S: "char",
    _TypeKind.CHAR_U: "char",
    _TypeKind.UCHAR: "uint8_t",
    _TypeKind.INT: "int32_t",
    _TypeKind.UINT: "uint32_t",
    _TypeKind.FLOAT: "float",
    _TypeKind.DOUBLE: "double",
}
# A long differs between Linux and Windows, so only a constant's value may be one.
_SCALARS_OF_CONSTANTS = {**_SCALARS, _TypeKind.LONG: "int64_t", _TypeKind.ULONG: "uint64_t"}
_PROBE = "gas_value_of_"


def read(include: Path = INCLUDE) -> Api:
    """Reads every header in include/gaskit."""
    headers = sorted(path.name for path in (include / "gaskit").glob("*.h"))
    source = "".join(f"#include <gaskit/{name}>\n" for name in ["gaskit.h", *headers])
    unit = _parse(source, include)
    errors = [str(found) for found in unit.diagnostics if found.severity >= found.Error]
    if errors:
        raise HeaderError("\n".join(errors))

    api = Api()
    macros = []
    for cursor in unit.cursor.get_children():
        name = cursor.spelling
        if not name.lower().startswith("gas_") or name.lower().startswith("gas_private"):
            continue
        if cursor.kind == _Kind.FUNCTION_DECL:
            api.functions[name] = _function(cursor)
        elif cursor.kind in (_Kind.STRUCT_DECL, _Kind.UNION_DECL):
            api.structs[name] = _struct(cursor.get_definition() or cursor)
        elif cursor.kind == _Kind.ENUM_DECL:
            api.enums[name] = _enum(cursor)
        elif cursor.kind == _Kind.MACRO_DEFINITION and _may_be_number(cursor):
            macros.append(name)
    api.constants = {constant.name: constant for constant in _constants(macros, source, include)}
    return api


def _parse(source: str, include: Path) -> Any:
    return cindex.Index.create().parse(
        "api.c",
        ["-std=gnu11", f"-I{include}", "-fparse-all-comments", "-ferror-limit=0"],
        [("api.c", source)],
        cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )


def _header(cursor: Any) -> str:
    return Path(cursor.location.file.name).name


def _comment(cursor: Any) -> str:
    text = re.sub(r"/\*|\*/|^\s*\*(?!/)", " ", cursor.raw_comment or "", flags=re.MULTILINE)
    # A heading such as "---- Time ----" belongs to no one declaration.
    return re.sub(r"----.*?----", "", " ".join(text.split())).strip()


def _function(cursor: Any) -> Function:
    if cursor.type.is_function_variadic():
        raise HeaderError(f"{cursor.spelling} is variadic, so no binding can call it")
    parameters = tuple(
        Parameter(argument.spelling, _parameter_type(argument.type))
        for argument in cursor.get_arguments()
    )
    result = _type(cursor.result_type)
    return Function(cursor.spelling, result, parameters, _comment(cursor), _header(cursor))


def _struct(cursor: Any) -> Struct:
    if not cursor.is_definition():
        return Struct(cursor.spelling, (), 0, 0, _comment(cursor), _header(cursor))
    fields = tuple(_fields(cursor.type, 0))
    size, alignment = cursor.type.get_size(), cursor.type.get_align()
    return Struct(cursor.spelling, fields, size, alignment, _comment(cursor), _header(cursor))


def _fields(record: Any, start: int) -> Iterator[Field]:
    for member in record.get_fields():
        offset = start + member.get_field_offsetof() // 8
        if member.is_bitfield():
            raise HeaderError(f"{member.spelling} is a bit field, whose layout is the compiler's")
        if member.spelling:
            yield Field(member.spelling, _type(member.type), offset, _comment(member))
        else:
            yield from _fields(member.type, offset)


def _enum(cursor: Any) -> Enum:
    values = tuple(
        Constant(value.spelling, Scalar("int32_t"), value.enum_value, _comment(value))
        for value in cursor.get_children()
    )
    return Enum(cursor.spelling, values, _comment(cursor), _header(cursor))


def _parameter_type(written: Any) -> Type:
    """An array or a function, as a parameter, is a pointer to one."""
    found = _type(written)
    if isinstance(found, Array):
        return Pointer(found.of, written.get_canonical().is_const_qualified())
    return Pointer(found, const=False) if isinstance(found, Signature) else found


def _type(written: Any) -> Type:
    kind = written.kind
    if kind in _SCALARS:
        return Scalar(_SCALARS[kind])
    if kind == _TypeKind.ELABORATED:
        return _type(written.get_named_type())
    if kind == _TypeKind.TYPEDEF:
        typedef = written.get_declaration()
        if _KEPT_TYPEDEF.fullmatch(typedef.spelling):
            return Scalar(typedef.spelling)
        return _type(typedef.underlying_typedef_type)
    if kind == _TypeKind.POINTER:
        pointee = written.get_pointee()
        return Pointer(_type(pointee), pointee.is_const_qualified())
    if kind in (_TypeKind.CONSTANTARRAY, _TypeKind.INCOMPLETEARRAY):
        return Array(_type(written.element_type), max(written.get_array_size(), 0))
    if kind == _TypeKind.FUNCTIONPROTO:
        parameters = tuple(_parameter_type(argument) for argument in written.argument_types())
        return Signature(_type(written.get_result()), parameters)
    if kind in (_TypeKind.RECORD, _TypeKind.ENUM) and written.get_declaration().spelling:
        return Named(written.get_declaration().spelling)
    if kind == _TypeKind.RECORD:
        members = list(written.get_fields())
        if [member.spelling for member in members] == ["items", "count", "stride"]:
            return ListOf(_type(members[0].type.get_pointee()))
    raise HeaderError(f"the model has no place for the type {written.spelling}")


def _may_be_number(macro: Any) -> bool:
    """Whether it takes no arguments, and could not break the declarations that follow it."""
    name, *rest = macro.get_tokens()
    if not rest or rest[0].extent.start.offset == name.extent.end.offset:
        return False
    return not any(token.spelling in ("{", "}", ";") for token in rest)


def _constants(macros: list[str], source: str, include: Path) -> Iterator[Constant]:
    """Has clang work out each macro, as the value of a variable. Those that fail are no numbers."""
    probes = "".join(f"const __auto_type {_PROBE}{name} = ({name});\n" for name in macros)
    unit = _parse(source + probes, include)
    for cursor in unit.cursor.get_children():
        kind = cursor.type.get_canonical().kind
        if cursor.spelling.startswith(_PROBE) and kind in _SCALARS_OF_CONSTANTS:
            scalar = Scalar(_SCALARS_OF_CONSTANTS[kind])
            value = _evaluate(cursor, scalar)
            if value is not None:
                yield Constant(cursor.spelling.removeprefix(_PROBE), scalar, value, "")


def _evaluate(variable: Any, scalar: Scalar) -> int | float | None:
    """The Python package does not wrap these calls of libclang."""

    def call(name: str, result: Any, argument: Any) -> Any:
        return ctypes.CFUNCTYPE(result, type(argument))((name, cindex.conf.lib))(argument)

    found = ctypes.c_void_p(call("clang_Cursor_Evaluate", ctypes.c_void_p, variable))
    if not found:
        return None
    value: int | float
    if scalar.name in ("float", "double"):
        value = call("clang_EvalResult_getAsDouble", ctypes.c_double, found)
    elif scalar.name.startswith("u"):
        value = call("clang_EvalResult_getAsUnsigned", ctypes.c_uint64, found)
    else:
        value = call("clang_EvalResult_getAsLongLong", ctypes.c_int64, found)
    call("clang_EvalResult_dispose", None, found)
    return value


if __name__ == "__main__":
    model = read()
    print(
        f"gaskit {model.version}: {len(model.functions)} functions, {len(model.structs)} structs, "
        f"{len(model.enums)} enums, {len(model.constants)} constants"
    )
