"""Match labelled pieces of text to fragments, so that labels outlive any one segmenter."""

import re
import unicodedata
from collections.abc import Sequence

_WORD = re.compile(r"\w+")
_SHORTEST_PART = 4  # words; a shorter fragment inside a piece may be a menu item that shares its words


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def triples(tokens: list[str]) -> set[tuple[str, ...]]:
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False)) or {tuple(tokens)}


def matches(fragments: Sequence[list[str]], pieces: Sequence[str]) -> list[bool]:
    """For the words of each fragment, whether it is one of the pieces or a part of one."""
    piece_words = [tokens for piece in pieces if (tokens := words(piece))]
    pool = set().union(*map(triples, piece_words))
    # A stored piece may keep its number or letter.
    whole = {
        tuple(tokens[skip:]) for tokens in piece_words for skip in (0, 1) if not skip or len(tokens[0]) < 3
    }
    found = [
        tuple(tokens) in whole
        or (len(tokens) >= _SHORTEST_PART and 2 * len(triples(tokens) & pool) > len(triples(tokens)))
        for tokens in fragments
    ]
    joined = " | ".join(" ".join(tokens) for tokens in piece_words)
    for index, tokens in enumerate(fragments):
        if not found[index] and 0 < len(tokens) < _SHORTEST_PART:
            before = " ".join(fragments[index - 1][-2:] + tokens) if index and found[index - 1] else None
            follows = index + 1 < len(found) and found[index + 1]
            after = " ".join(tokens + fragments[index + 1][:2]) if follows else None
            found[index] = any(text and text in joined for text in (before, after))
    return found
