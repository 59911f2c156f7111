"""Narrows a list of texts to those with the words that a player typed."""

import re
from collections.abc import Sequence


def find(texts: Sequence[str], typed: str) -> set[int]:
    """The indexes of the texts that have every typed word, in any letter case.

    Words that stand together in some text must stand together, or `level 2` would find every `2 points`.
    """
    folded = [text.casefold() for text in texts]
    phrases: list[str] = []
    for word in typed.casefold().split():
        if phrases and _having(folded, f"{phrases[-1]} {word}"):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return set(range(len(texts))).intersection(*(_having(folded, phrase) for phrase in phrases))


def _having(texts: Sequence[str], phrase: str) -> set[int]:
    # Only from a word's start, or `red` would find `Marred`. A number is whole, or `1` would find `10`.
    start = r"(?<!\w)" if phrase[0].isalnum() else ""
    end = r"(?!\d)" if phrase[-1].isdecimal() else ""
    pattern = re.compile(start + re.escape(phrase) + end)
    return {index for index, text in enumerate(texts) if pattern.search(text)}
