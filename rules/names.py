import unicodedata
from functools import lru_cache

from rules import limits
from rules.refusal import Refusal

_APOSTROPHES = str.maketrans("’‘ʼ´", "''''")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: without case, accents or doubled spaces."""
    letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES)).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def tidy(text: str, limit: int) -> str:
    """One line of a user's text, without control characters or the lone surrogates that JSON cannot store."""
    kept = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    line = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(line) > limit:
        raise Refusal("too-long", limit=limit, text=line[:20] + "…")
    return line


def valid_name(text: str) -> str:
    name = tidy(text, limits.NAME)
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise Refusal("name-empty")
    if "," in name:  # commas separate the targets of one command
        raise Refusal("name-comma", name=name)
    return name
