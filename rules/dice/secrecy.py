"""The words and flags that ask for a roll to be secret. A doubtful roll is secret, since a leak cannot be undone."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from rules.names import fold

_FLAGS = frozenset(("p", "-p", "-h", "--hidden", "--private", "--secret"))  # `p` is Dice Maiden's, and `-h` Avrae's
_SECRET = re.compile(
    r"secret(?:[aeo]|ly|ement|amente)?|segredo|sigilo|priv(?:ate|ately|ee?|ad[ao])?|hidden|cachette|cachee|ocult[ao]"
    r"|gmroll|whisper"
)
# Among other words these mean something else, as in `d20 asked by the GM`.
_SECRET_IF_ALONE = re.compile(r"gm|dm|mj|mestre|gr|w|cache|escondid[ao]|escondidas|blind")
_FILLER = re.compile(r"r|roll|jet|lancer|rolagem|teste|in|en|em|no|as|to|for|only|the|au|pour|le|para|ao|o|")
_ADVANTAGE = re.compile(r"adv\w*|dis|disad\w*|(?:des)?av(?:antage)?|(?:des)?vant(?:agem)?|desv|ea|with|avec|com")
_NEGATIONS = ("not", "non", "pas", "nao")
_DICE = re.compile(r"[0-9%]|^(?:d|dés?|des|dados?|de|à|x)$", re.IGNORECASE)
_NOTE = re.compile(r"#(?! ?(?:[-+(.0-9]|d ?[0-9%]))", re.IGNORECASE)  # and not the repeats of `3#d20`
_SIGNED_NAME = re.compile(r"[\w)]?([-+*/])[^\W\d]")
_WORD = re.compile(r"\[*[^\s\[]+|\[+")  # a label needs no space before it


def _plain(word: str) -> str:
    return fold(word).strip("/!.,:;()[]-*|")


def _is_secret(word: str) -> bool:
    return bool(_SECRET.fullmatch(_plain(word))) or word.casefold().strip(".,()[]") == "caché"


def _is_remark(word: str) -> bool:
    """Whether the word can be part of a request for secrecy, such as `to the GM`."""
    return _is_secret(word) or any(kind.fullmatch(_plain(word)) for kind in (_SECRET_IF_ALONE, _FILLER))


def _asks(words: Iterable[str]) -> bool:
    return any(_is_secret(word) or _SECRET_IF_ALONE.fullmatch(_plain(word)) for word in words)


def only_asks_for_secrecy(text: str) -> bool:
    """Whether the text says nothing but that the roll is secret."""
    words = text.split()
    others = [word for word in words if word.casefold() not in _FLAGS]
    return all(map(_is_remark, others)) and (len(others) < len(words) or _asks(others))


def _added_names(words: list[str]) -> set[int]:
    """Return the places of the words that a sum takes as names, as in `d20 + luck - wounds`."""
    signed = (f"{before[-1:]}{word}" for before, word in pairwise(["", *words]))
    found = {at: sign[1] for at, text in enumerate(signed) if (sign := _SIGNED_NAME.match(text))}
    return {at for at in found if not _is_remark(words[at])} if {"+", "*"} & {*found.values()} else set()


def split_secrecy(typed: str) -> tuple[str, bool]:
    """Return the roll without its request for secrecy, and whether it had one. A reason keeps all its words."""
    cut = found.start() if (found := _NOTE.search(typed)) else len(typed)
    words, note = _WORD.findall(typed[:cut]), typed[cut:]
    secret = any(word.casefold() in _FLAGS for word in words)
    if only_asks_for_secrecy(note[1:]):
        note, secret = "", True
    words = [word for word in words if word.casefold() not in _FLAGS]
    before = list(takewhile(lambda word: not _DICE.search(word), words))
    if _asks(before) or secret:
        words, secret = [*(word for word in before if not _is_remark(word)), *words[len(before) :]], True
    names = _added_names(words)
    last_figure = max((at for at, word in enumerate(words) if _DICE.search(word) or at in names), default=len(words))
    rest = [word for at, word in enumerate(words) if at not in names]
    after = [word for word in words[last_figure + 1 :] if not _ADVANTAGE.fullmatch(_plain(word))]
    if only_asks_for_secrecy(" ".join(after)):
        words, secret = [word for word in words if word not in after], True
    return (" ".join([*words, note]).strip(" ,;:"), True) if secret or _reason_asks(rest) else (typed, False)


def _reason_asks(words: list[str]) -> bool:
    """Whether a reason opens or ends with a word for secret. `d20 search for secret doors` does neither."""
    reason = [
        word
        for word in words
        if not (_DICE.search(word) or _FILLER.fullmatch(_plain(word)) or _ADVANTAGE.fullmatch(_plain(word)))
        and any(map(str.isalpha, word))
    ]
    negated = len(reason) > 1 and _plain(reason[-2]) in _NEGATIONS
    return bool(reason) and (_is_secret(reason[0]) or (_is_secret(reason[-1]) and not negated))
