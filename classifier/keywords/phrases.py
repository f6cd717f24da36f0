"""The records that the keyword methods share."""

from dataclasses import dataclass

# A phrase's words with case and inflection folded away, so that its spellings count together.
Key = tuple[str, ...]
# One appearance of a phrase: its key, its spelling there, and how many words come before it.
Mention = tuple[Key, str, int]


@dataclass(frozen=True, slots=True)
class Keyword:
    phrase: str  # as the text spells it, never a stem
    weight: float  # comparable only within one list
