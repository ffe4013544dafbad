"""The symbols and readable strings of compiled programs. Nothing here reads machine code as text."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

C_STRING = re.compile(rb"\0([\t\n -~]{5,})(?=\0)")
JAVA_CONSTANT = re.compile(rb"\x01\x00.([ -~]{3,})", re.DOTALL)
GO_FUNCTION = re.compile(rb"\0([a-z][\w./-]+\.[\w(][ -~]+)(?=\0)")
# Go packs literals with no separators. The x86-64 code that passes one on gives its bounds:
# `lea reg, [rip+offset]`, then `mov reg, length`.
GO_LITERAL = re.compile(rb"\x8d[\x05\x0d\x15\x1d\x35\x3d](....)\x41?[\xb8-\xbf](.[\0-\3])\0\0", re.DOTALL)
READABLE = re.compile(rb"[\t\n -~]+")


class Section(NamedTuple):
    address: int
    data: bytes


def elf_strings(file: bytes) -> Iterator[bytes]:
    sections = _sections(file)
    if b".go.buildinfo" in sections:
        # A position-independent program keeps its table of functions among the relocated data.
        for name in (b".gopclntab", b".data.rel.ro.gopclntab", b".data.rel.ro"):
            if name in sections:
                yield from GO_FUNCTION.findall(sections[name].data)
                break
        yield from _go_literals(sections[b".text"], sections[b".rodata"])
        return
    for name, section in sections.items():
        if name.startswith((b".rodata", b".dynstr", b".strtab")):
            yield from C_STRING.findall(section.data)


def java_strings(file: bytes) -> Iterator[bytes]:
    """The constants of a class, less the type descriptors, which glue an `L` to each name."""
    return (text for text in JAVA_CONSTANT.findall(file) if b";" not in text and not text.startswith(b"("))


def dotnet_strings(file: bytes) -> list[bytes]:
    """The names of an assembly's types and members; none for a native library."""
    root = file.find(b"BSJB\1\0\1\0")
    header = file.find(b"#Strings\0", root, root + 200)
    if root < 0 or header < 0:
        return []
    offset, size = struct.unpack_from("<II", file, header - 8)
    return file[root + offset : root + offset + size].split(b"\0")


def _sections(file: bytes) -> dict[bytes, Section]:
    if not file.startswith(b"\x7fELF\2\1"):  # 64-bit, little-endian
        return {}
    table, entry_size, count, names_index = struct.unpack_from("<Q10xHHH", file, 0x28)
    headers = [struct.unpack_from("<I12xQQQ", file, table + index * entry_size) for index in range(count)]
    sections = {}
    for name, address, offset, size in headers:
        start = headers[names_index][2] + name
        sections[file[start : file.index(b"\0", start)]] = Section(address, file[offset : offset + size])
    return sections


def _go_literals(code: Section, constants: Section) -> Iterator[bytes]:
    for match in GO_LITERAL.finditer(code.data):
        offset = int.from_bytes(match[1], "little", signed=True)
        start = code.address + match.end(1) + offset - constants.address
        literal = constants.data[start : start + int.from_bytes(match[2], "little")]
        if start >= 0 and READABLE.fullmatch(literal):
            yield literal
