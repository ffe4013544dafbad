"""Splits lines into words, leaving out people, addresses and encoded data."""

import re
from collections.abc import Iterable
from functools import lru_cache

CREDIT = re.compile(rb"author(?!i[sz]|it)|copyright|\(c\)|maintainer|contributed|written by|thanks|\(@|@[\w-]+\.[a-z]")
# Documentation is often one long line of JSON, which one example address should not cost whole.
CREDIT_LINE_LENGTH = 300
# Fonts and glyphs of manual pages, escapes and format directives, which would stick to the next word.
ESCAPE = re.compile(rb"\\(?:f[A-Z]|f?\(..|[a-z]\w*)|%[-+#.\d]*[A-Za-z]\w*")
TOKEN = re.compile(rb"[\w+/=@.\x80-\xff-]{2,}")
UNWANTED_TOKEN = re.compile(
    rb"""
      \w@\w|^@|^//[\w-]+\.|^www\.      # an address
    | ^[A-Z][a-z]+(-[A-Z][a-z]+)?\.?$  # maybe a name: a real word also occurs in lower case or in an identifier
    | [\x80-\xff]                      # not ASCII
    | ^_+[ZR]|^P?K?N?\d+[A-Za-z_]{4}   # a mangled C++ or Rust symbol
    | (Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/  # a time zone
    """,
    re.VERBOSE,
)
ACCOUNT = re.compile(rb"(?:github|gitlab|githubusercontent|twitter)\.com/[\w-]+")
RUN = re.compile(rb"[A-Za-z0-9]{6,}")
PIECE = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
NUMBER = re.compile(rb"\d+")
HEX = re.compile(rb"(?:0x)?[0-9a-f]+", re.IGNORECASE)
WORD = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def words_of(lines: Iterable[bytes]) -> set[str]:
    # Each step drops duplicates, so that the costly ones see little text.
    chunks: set[bytes] = set()
    for line in lines:
        if len(line) > CREDIT_LINE_LENGTH or not CREDIT.search(line.lower()):
            chunks.update(line.split())
    tokens = set(TOKEN.findall(ESCAPE.sub(b" ", b" ".join(chunks))))
    readable = filter(_is_readable, tokens)
    words = set(WORD.findall(ACCOUNT.sub(b" ", b" ".join(readable))))
    return {word.decode().lower() for word in words if 2 <= len(word) <= 30}


def _is_readable(token: bytes) -> bool:
    # One random run spoils its whole token, since base64 has short runs between its signs too.
    return not UNWANTED_TOKEN.search(token) and not any(map(_is_random, RUN.findall(token)))


@lru_cache(maxsize=1 << 18)
def _is_random(run: bytes) -> bool:
    pieces, numbers = len(PIECE.findall(run)), len(NUMBER.findall(run))
    choppy = pieces >= 4 and len(run) < 2.7 * pieces
    return choppy or numbers >= 3 or (numbers == 2 and len(run) < 4 * pieces) or HEX.fullmatch(run) is not None
