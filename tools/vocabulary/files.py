"""Chooses the files of a package that are worth reading, and gives their lines."""

import gzip
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from binaries import dotnet_strings, elf_strings, java_strings

UNWANTED = re.compile(
    r"""
      authors|contributors|maintainers|credits|thanks|copyright|copying|licen[cs]e|notice|change-?log|/changes|/news|/history
    | /usr/share/doc/(?!linux-doc)|\.dist-info/|\.egg-info/|/meta-inf/|/package\.json$|-lock\.json$|\.lock$
    | /tests?/|/testdata/|/fixtures?/|/examples?[/-]|/samples?/|/demo|/datasets?/|/data/(mllib|streaming|graphx)/
    # Other languages than English.
    | /locales?/|localedata|/i18n/|/l10n/|/translations/|/nls/|/man/(?!man)|\.resources\.dll$|/lang/[a-z_-]+\.
    | [_.](de|es|fr|it|ja|ko|pl|pt|ru|sv|zh)(_[a-z]{2})?\.(properties|class)$|\.(catalog|policy)$
    | sun/(text|util)/resources|/babel|/hyph|/unicode|/encodings?/|/enc/|charset|icu4j|/keymaps?/
    # Lists of words, passwords, places and names.
    | zoneinfo|time_?zone|tzdata|/tz/|joda|public_?suffix|effective_tld|/psl|/tlds?\b|word_?list|stop_?words|/words
    | passwords|countr(y|ies)|cities|/geo|emoji|faker|lorem|petname|cacert|ca-bundle|/oui|hwdb|/pci_ids
    # Minified or encoded.
    | \.min\.|/static/|bundle\.js
    | \.(map|svg|pem|crt|key|asc|ps|eps|pdf|csv|tsv|dat|po|ipynb|afm|enc|fd|dfu|bib)(\.gz)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
TEX_SUFFIXES = (".tex", ".sty", ".cls", ".def", ".ltx", ".clo", ".cfg")
MINIFIED_LINE_LENGTH = 300


def package_lines(folder: Path, only: str) -> set[bytes]:
    lines: set[bytes] = set()
    for path in folder.rglob("*"):
        name = f"/{path.relative_to(folder)}"
        if re.search(only, name) and not UNWANTED.search(name) and path.is_file() and not path.is_symlink():
            lines.add(name.encode(errors="replace"))
            lines.update(_file_lines(name, path.read_bytes()))
    return lines


def _file_lines(name: str, data: bytes) -> Iterable[bytes]:
    if name.endswith(".gz"):
        return _file_lines(name.removesuffix(".gz"), gzip.decompress(data))
    if name.endswith((".jar", ".jmod")):
        return _class_lines(data)
    if name.endswith(".dll"):
        return dotnet_strings(data)
    if b"\0" in data[:4096]:
        return elf_strings(data)
    if name.endswith(TEX_SUFFIXES):  # Here a backslash starts a word, not an escape.
        data = data.replace(b"\\", b" ")
    lines = data.splitlines()
    minified = name.endswith(("js", ".css", ".html")) and len(data) > MINIFIED_LINE_LENGTH * len(lines)
    return [] if minified else lines


def _class_lines(jar: bytes) -> Iterator[bytes]:
    with zipfile.ZipFile(io.BytesIO(jar)) as archive:
        for name in archive.namelist():
            if name.endswith(".class") and not UNWANTED.search(name):
                yield name.encode()
                if "$" not in name:  # Inner classes are most of the work, and add few words.
                    yield from java_strings(archive.read(name))
