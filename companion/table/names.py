"""Which names a person may be given, and how names that begin alike are told apart."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from companion.errors import Phrase
from companion.language import NAMES, words_in
from companion.table.match import LONGEST_NAME, name_key, require

NAME_LETTERS = 12  # what a screen has room for

_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # they draw nothing
_REVERSING = ("LRE", "LRO", "RLE", "RLO", "LRI", "RLI", "FSI", "PDF", "PDI")
# Each group is a plain sign or a Latin letter, and then the others that look the same. Of the
# letters, those are Cyrillic or Greek.
_TWINS = (
    "'’‘ʼʻ`´′ \"“”„ -‐‑‒–—− AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥ ZΖ "
    "aа cс eе iі jј oоο pр sѕ xх yу"
)
_PLAIN = str.maketrans({twin: group[0] for group in _TWINS.split() for twin in group[1:]})


def is_unnamed(name: str) -> bool:
    """Whether it is the box's word for a seat, in any language, and so nobody in particular."""
    number = name.rpartition(" ")[2]
    return number.isdecimal() and any(
        name == words_in(language).say("Player {seat}", seat=number) for language in NAMES
    )


def _is_invisible(letter: str) -> bool:
    return (
        unicodedata.category(letter) == "Cf"
        or letter in _BLANK_LETTERS
        or "VARIATION SELECTOR" in unicodedata.name(letter, "")
    )


def _as_seen(name: str) -> str:
    seen = "".join(letter for letter in name if not _is_invisible(letter)).translate(_PLAIN)
    return " ".join(unicodedata.normalize("NFKC", seen).split())


def look_alike(one: str, other: str) -> bool:
    """Say whether the box takes these for two people, although nobody could tell which is which."""
    same_looks = _as_seen(one).casefold() == _as_seen(other).casefold()
    return same_looks and name_key(one) != name_key(other)


def checked_name(typed: str, known: Iterable[str] = (), taken: Iterable[str] = ()) -> str:
    """Return a new name in its tidy form, or raise a Mistake that says why it will not do.

    It may be one of the `known` names but none of the `taken` ones, and may look like neither.
    Names that are stored already are not held to this.
    """
    name, taken = unicodedata.normalize("NFC", " ".join(typed.split())), list(taken)
    require(name, Phrase("There is no name. Type one."))
    require(len(name) <= LONGEST_NAME, Phrase("Use {n} letters at most.", n=LONGEST_NAME))
    require(
        not any(
            unicodedata.category(each) in ("Cc", "Cs")
            or unicodedata.bidirectional(each) in _REVERSING
            for each in name
        ),
        Phrase("A name cannot hold a control character."),
    )
    seen = _as_seen(name)
    require(
        any(each.isalnum() or unicodedata.category(each) == "So" for each in seen),
        Phrase("A name needs a letter that can be seen."),
    )
    require(not is_unnamed(seen), Phrase("That is what the box calls a seat. Type a name."))
    require("," not in name, Phrase("A name cannot hold a comma."))  # it parts those of --players
    require(
        name_key(name) not in map(name_key, taken),
        Phrase("Somebody else is called {name}.", name=name),
    )
    for other in (*taken, *known):
        require(
            not look_alike(name, other),
            Phrase("That looks just like {other}, but is spelled with other signs.", other=other),
        )
    return name


def short(name: str, letters: int = NAME_LETTERS) -> str:
    """Cut a name to the length that a screen has room for."""
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"


def _shared(one: str, other: str) -> int:
    pairs = zip(one, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)))


def _around(name: str, differs_at: int, letters: int) -> str:
    """Keep the first letters and the place that differs, from its word's start if that is near."""
    head, lead = (3, 4) if letters > 8 else (1, 1)
    word = name.rfind(" ", 0, differs_at + 1) + 1
    start = word if word >= differs_at - lead else differs_at - min(lead, 2)
    return short(f"{name[:head]}…{name[min(start, len(name) - 3) :].lstrip()}", letters)


@lru_cache(maxsize=32)
def told_apart(names: frozenset[str], letters: int) -> dict[str, str | None]:
    """For each name that would look like another when cut to so many letters, return a label.

    "Maximiliane Schmidt" becomes "Max…Schmidt". It is None where even the labels would be alike.
    """
    labels = {}
    for name in names:
        shared = max((_shared(name, other) for other in names if other != name), default=0)
        if len(name) > letters and shared >= letters - 2:
            labels[name] = _around(name, shared, letters)
    uses = Counter(labels.get(name, short(name, letters)).lower() for name in names)
    return {name: label if uses[label.lower()] == 1 else None for name, label in labels.items()}
