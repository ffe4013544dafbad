"""English words and people's names, from the packages that list them."""

import ast
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

LARGEST_ENGLISH_SIZE = 60
LARGEST_PROPER_NAME_SIZE = 70
# The size given to countries, languages and dates, which SCOWL does not set apart from people's names.
CAPITALISED_SIZE = 35
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
DATES = """january february march april may june july august september october november december
monday tuesday wednesday thursday friday saturday sunday"""
NAME_LIST = re.compile(r"(first|last|middle)_.*name")


def english_sizes(scowl: Path, iso_codes: Path) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for size, entry in _scowl(scowl, ("words", "contractions", "abbreviations"), LARGEST_ENGLISH_SIZE):
        stem = entry.partition("'")[0]  # `doesn't` is read as `doesn` and `t`.
        if re.fullmatch("[a-z]{2,30}", stem):
            sizes[stem] = min(size, sizes.get(stem, size))
    for word in _plain_words([DATES, *_countries_and_languages(iso_codes)]):
        sizes.setdefault(word, CAPITALISED_SIZE)
    return sizes


def proper_names(scowl: Path) -> set[str]:
    """People, places and brands: what English writes with one capital."""
    entries = _scowl(scowl, ("proper-names", "upper"), LARGEST_PROPER_NAME_SIZE)
    return _plain_words(entry for _, entry in entries if entry.istitle() and "'" not in entry)


def personal_names(faker: Path, mimesis: Path) -> set[str]:
    return _plain_words([*_faker_names(faker), *_mimesis_names(mimesis)])


def _scowl(scowl: Path, kinds: tuple[str, ...], largest: int) -> Iterator[tuple[int, str]]:
    for path in (scowl / "usr/share/dict/scowl").iterdir():
        spelling, _, kind = path.stem.partition("-")
        size = int(path.suffix[1:])
        if spelling in SPELLINGS and kind in kinds and size <= largest:
            yield from ((size, entry) for entry in path.read_text("utf-8").split())


def _countries_and_languages(iso_codes: Path) -> Iterator[str]:
    for standard in ("3166-1", "639-2"):
        text = (iso_codes / f"usr/share/iso-codes/json/iso_{standard}.json").read_text("utf-8")
        # Only the widely spoken languages have a two-letter code.
        names = (entry["name"] for entry in json.loads(text)[standard] if "alpha_2" in entry)
        yield from (name for name in names if not name.startswith("Saint "))  # A given name follows.


def _faker_names(faker: Path) -> Iterator[str]:
    for path in faker.glob("faker/providers/person/*/__init__.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                    if NAME_LIST.search(name):
                        constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
                        yield from (value for value in constants if isinstance(value, str))


def _mimesis_names(mimesis: Path) -> Iterator[str]:
    for path in mimesis.glob("mimesis/datasets/*/person.json"):
        person = json.loads(path.read_bytes())
        for names in (person.get("names", []), person.get("surnames", [])):
            for group in names.values() if isinstance(names, dict) else [names]:
                yield from group


def _plain_words(texts: Iterable[str]) -> set[str]:
    """The words that are ASCII once their accents are dropped, as they are in a login."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", " ".join(texts).lower()))
    return set(re.findall(r"\b[a-z]{2,30}\b", text))
