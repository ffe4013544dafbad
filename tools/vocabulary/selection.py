"""Decides which of the packages' words are technical: not debris, and not somebody's name."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

# A name that this many families use is an ordinary word too.
FAMILIES_FOR_NAME = 12
COMMON_ENGLISH_SIZE = 20
# Nearly any three letters occur somewhere, so one source shows little.
SHORT_LENGTH = 3
FAMILIES_FOR_SHORT_WORD = 2
# Words of this many families teach what a word looks like. One of a single family must look so.
FAMILIES_FOR_MODEL = 3
MOST_BITS_A_LETTER = 5.2
# Longer words of a single family are nearly all glued from shorter ones, and take much room.
LONGEST_LONE_WORD = 13


def technical_words(
    counts: Mapping[str, int], english: Mapping[str, int], names: set[str], vouched: set[str], refused: set[str]
) -> dict[str, int]:
    surprise = _letter_model(word for word, count in counts.items() if count >= FAMILIES_FOR_MODEL)

    def is_technical(word: str, count: int) -> bool:
        if word in refused:
            return False
        if word in vouched or english.get(word, math.inf) <= COMMON_ENGLISH_SIZE:
            return True
        if word in names:
            return count >= FAMILIES_FOR_NAME
        if len(word) <= SHORT_LENGTH:
            return count >= FAMILIES_FOR_SHORT_WORD
        return count > 1 or (len(word) <= LONGEST_LONE_WORD and surprise(word) <= MOST_BITS_A_LETTER)

    return {word: count for word, count in counts.items() if is_technical(word, count)}


def _letter_model(examples: Iterable[str]) -> Callable[[str], float]:
    """Gives the bits that a word's letters cost on average, when each is guessed from the two before."""
    triples = Counter(triple for word in examples for triple in _triples(word))
    pairs: Counter[str] = Counter()
    for triple, count in triples.items():
        pairs[triple[:2]] += count

    def surprise(word: str) -> float:
        bits = [math.log2((pairs[triple[:2]] + 2.7) / (triples[triple] + 0.1)) for triple in _triples(word)]
        return sum(bits) / len(bits)

    return surprise


def _triples(word: str) -> list[str]:
    padded = f"  {word} "
    return [padded[start : start + 3] for start in range(len(word) + 1)]
