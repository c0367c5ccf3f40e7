"""Names as people type them: of classes, columns and settings."""

import re
import unicodedata

_DECIMAL_MARK = re.compile(r"(?<=\d)[.,](?=\d)")


def name_key(name: str) -> str:
    """`Half Fresh`, `HALF-FRESH` and `(half_fresh)` are one name. `A+` and `A` are two, as are 1.5 and 15."""
    parts = _DECIMAL_MARK.split(unicodedata.normalize("NFC", name).casefold())
    return ".".join("".join(filter(_counts, part)) for part in parts)


def _counts(character: str) -> bool:
    """Punctuation, spaces and invisible marks do not. An undecoded byte, `Cs`, may be a letter."""
    category = unicodedata.category(character)
    return category == "Cs" or category[0] not in "PZC"


def singular_key(name: str) -> str:
    """As `name_key`, and the same for strawberry and strawberries, or tomato and tomatoes."""
    return re.sub("(ies|y|es|s|e)$", "", name_key(name)) or name
