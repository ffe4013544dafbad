"""Writes technical.txt, english.txt and names.txt in rules/vocabulary. See docs/vocabulary.md."""

import argparse
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from dictionaries import english_sizes, personal_names, proper_names
from files import package_lines
from selection import technical_words
from sources import Source, load_sources, unpacked
from words import words_of

TOOL = Path(__file__).resolve().parent
LISTS = TOOL.parents[1] / "rules/vocabulary"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder outside the project, for downloads and each one's words")
    cache: Path = parser.parse_args().cache.resolve()

    sources = load_sources()
    folder = {source.package: unpacked(source, cache) for source in sources if not source.family}
    english = english_sizes(folder["scowl"], folder["iso-codes"])
    people = personal_names(folder["faker"], folder["mimesis"])
    technical = technical_words(
        counts=count_families([source for source in sources if source.family], cache),
        english=english,
        names=people | proper_names(folder["scowl"]),
        vouched=read_lists(LISTS / "descriptive.txt", LISTS / "additions.txt", TOOL / "not-names.txt"),
        refused=read_lists(TOOL / "only-names.txt"),
    )

    write_list("technical", "A word, and how many independent families of packages have it.", numbered(technical))
    write_list("english", "A word, and the smallest SCOWL size that has it. See SCOWL-NOTICE.", numbered(english))
    remaining = people & (technical.keys() | english.keys())
    write_list("names", "The given names and surnames that are also in technical.txt or english.txt.", remaining)
    shutil.copyfile(folder["scowl"] / "usr/share/doc/scowl/copyright", LISTS / "SCOWL-NOTICE")
    licences = [next(folder[name].glob("*.dist-info/licenses/LICENSE*")) for name in ("faker", "mimesis")]
    (LISTS / "NAMES-NOTICE").write_bytes(b"\n".join(path.read_bytes() for path in licences))


def count_families(sources: list[Source], cache: Path) -> Counter[str]:
    families: defaultdict[str, set[str]] = defaultdict(set)
    with ProcessPoolExecutor() as pool:
        for source, words in zip(sources, pool.map(partial(source_words, cache=cache), sources), strict=True):
            print(f"{source.package}: {len(words)} words")
            families[source.family].update(words)
    return Counter(word for words in families.values() for word in words)


def source_words(source: Source, cache: Path) -> list[str]:
    saved = cache / "words" / source.slug
    if not saved.exists():
        words = words_of(package_lines(unpacked(source, cache), source.only))
        saved.parent.mkdir(exist_ok=True)
        saved.write_text("\n".join(sorted(words)))
    return saved.read_text().split()


def read_lists(*paths: Path) -> set[str]:
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    return {word for line in lines for word in line.partition("#")[0].split()}


def numbered(words: dict[str, int]) -> Iterable[str]:
    return (f"{word} {number}" for word, number in words.items())


def write_list(name: str, meaning: str, entries: Iterable[str]) -> None:
    header = [f"# {meaning}", "# Made by tools/vocabulary/generate.py; do not edit. Credits: docs/vocabulary.md."]
    (LISTS / f"{name}.txt").write_text("\n".join([*header, *sorted(entries), ""]))


if __name__ == "__main__":
    main()
