"""Put a step into words. The grammar of each language is here, as no catalogue knows cases."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Protocol
from zlib import crc32

from companion.games.balloon.board import BOARD
from companion.games.balloon.pictures.picture import Place, Step, spot_of
from companion.language import Language
from companion.table.page import ROWS
from companion.typesetting.picture import wrapped


def _shape_of(step: Step) -> str:
    """Tell apart the steps of one form that are worded differently."""
    spots = step.spots
    reach = spots[-1] - spots[0]
    match step.form:
        case "line" if len(spots) > 2:
            return "lines" if reach else "loop"
        case "circle" if len(spots) == 1:
            return "ring"
        case "square" if not (reach.real and reach.imag):
            return "diamond"
        case "square" if abs(reach.real) != abs(reach.imag):
            return "wide" if abs(reach.real) > abs(reach.imag) else "tall"
    return step.form


def _corners(places: Sequence[Place]) -> list[tuple[Place, bool, bool]]:
    """Return the first place and the last, each with whether it is the upper and the left one."""
    reach = spot_of(places[-1]) - spot_of(places[0])
    return [
        (places[0], reach.imag > 0, reach.real > 0),
        (places[-1], reach.imag < 0, reach.real < 0),
    ]


def _listed(parts: Sequence[str], last: str) -> str:
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if parts[1:] else parts[0]


class _Grammar(Protocol):
    sentences: ClassVar[
        dict[str, tuple[str, ...]]
    ]  # for each shape; the last and briefest is a last resort
    headings: ClassVar[dict[str, str]]
    ways: ClassVar[dict[str, str]]

    def name(self, symbol: int) -> str: ...

    def phrases(self, places: Sequence[Place]) -> dict[str, str]: ...


class _English:
    sentences: ClassVar[dict[str, tuple[str, ...]]] = {
        "line": (
            "Draw a straight line {start} {to}.",
            "Now go straight {start} {to}.",
            "Add a line {start} {to}.",
            "Draw a line {start} {to}.",
        ),
        "lines": (
            "Draw straight lines {start} {through}, and on {to}.",
            "Make a path {start} {through}, and then {to}.",
            "Go {start} {through}, {to}.",
        ),
        "loop": (
            "Draw straight lines {start} {through}, and back again.",
            "Make a path {start} {through}, and back.",
            "Go {start} {through}, and back.",
        ),
        "ring": (
            "Draw a small circle {round}.",
            "Now put a little circle {round}.",
            "Add a small circle {round}.",
        ),
        "circle": (
            "Draw a full circle that reaches across {start} {to}.",
            "Now make a full circle, reaching {start} across {to}.",
            "Draw a circle, {start} across {to}.",
        ),
        "half": (
            "Draw a half circle {start} {to}, bulging {way}.",
            "Now make a half circle {start} {to}, bulging {way}.",
            "A half circle {start} {to}, bulging {way}.",
        ),
        "triangle": (
            "Draw a triangle with its corners {corners}.",
            "Now make a triangle. Its corners are {corners}.",
            "Draw a triangle: {bare}.",
        ),
        "square": (
            "Draw a square with opposite corners {corners}.",
            "Make a square, {diagonal}.",
            "A square: {diagonal}.",
        ),
        "wide": (
            "Draw a wide square, {diagonal}.",
            "A wide square: {diagonal}.",
        ),
        "tall": (
            "Draw a tall square, {diagonal}.",
            "A tall square: {diagonal}.",
        ),
        "diamond": (
            "Draw a tilted square with opposite corners {corners}.",
            "A tilted square, opposite corners {corners}.",
        ),
        "point": ("Now make a dot {at}.", "Add a dot {at}.", "Put a dot {at}."),
        "rays": (
            "Draw many small lines pointing outward, all {round}.",
            "Add lots of small lines going outward {round}.",
        ),
    }
    headings: ClassVar[dict[str, str]] = {
        "line": "Line",
        "circle": "Circle",
        "half": "Half circle",
        "point": "Dot",
        "triangle": "Triangle",
        "square": "Square",
        "rays": "Small lines outward",
    }
    ways: ClassVar[dict[str, str]] = {
        "up": "upward",
        "down": "downward",
        "left": "to the left",
        "right": "to the right",
    }

    def name(self, symbol: int) -> str:
        return BOARD.symbols[symbol].name

    def _spot(self, place: Place, before: str = "") -> str:
        """Such a word as "on" goes before a symbol, but not before "between"."""
        first, *other = map(self.name, place)
        return f"between the {first} and {other[0]}" if other else f"{before} the {first}".strip()

    def phrases(self, places: Sequence[Place]) -> dict[str, str]:
        first, spots = places[0], [self._spot(place) for place in places]
        return {
            "start": f"from {spots[0]}",
            "to": f"to {spots[-1]}",
            "through": ", ".join(f"to {spot}" for spot in spots[1:-1]),
            "at": self._spot(first, "on"),
            "round": f"around the spot {spots[0]}" if first[1:] else f"around {spots[0]}",
            "corners": _listed([self._spot(place, "on") for place in places], "and"),
            "bare": _listed(spots, "and"),
            "diagonal": ", ".join(
                " ".join(
                    (
                        "top" if is_up else "bottom",
                        "left" if is_left else "right",
                        self._spot(place, "on"),
                    )
                )
                for place, is_up, is_left in _corners(places)
            ),
        }


_FROM = {"der": "vom", "das": "vom", "die": "von der"}
_TO = {"der": "zum", "das": "zum", "die": "zur"}
_ON = {"der": "auf dem", "das": "auf dem", "die": "auf der"}
_DATIVES = {"Herz": "Herzen"}
_ACCUSATIVE = {"der": "den", "das": "das", "die": "die"}


class _German:
    sentences: ClassVar[dict[str, tuple[str, ...]]] = {
        "line": (
            "Zieh eine gerade Linie {start} {to}.",
            "Geh jetzt geradeaus {start} {to}.",
            "Mal eine Linie {start} {to}.",
            "Eine Linie {start} {to}.",
        ),
        "lines": (
            "Zieh gerade Linien {start} {through} und weiter {to}.",
            "Zieh Linien {start} {through} und dann {to}.",
            "Geh {start} {through}, dann {to}.",
            "Geh {start} {through}, {to}.",
        ),
        "loop": (
            "Zieh gerade Linien {start} {through} und wieder zurück.",
            "Zieh Linien {start} {through} und zurück.",
            "Geh {start} {through} und zurück.",
        ),
        "ring": (
            "Jetzt kommt ein kleiner Kreis {round}.",
            "Zeichne einen kleinen Kreis {round}.",
            "Mal einen kleinen Kreis {round}.",
        ),
        "circle": (
            "Mal einen ganzen Kreis, der {start} quer {to} reicht.",
            "Jetzt kommt ein ganzer Kreis. Er reicht {start} quer {to}.",
            "Ein Kreis, {start} quer {to}.",
        ),
        "half": (
            "Mal einen Halbkreis {start} {to}, {way} gewölbt.",
            "Zieh einen Halbkreis {start} {to}. Er wölbt sich {way}.",
            "Jetzt kommt ein Halbkreis {start} {to}, {way} gewölbt.",
            "Halbkreis {start} {to}, {way} gewölbt.",
            "Ein Halbkreis {way}, {start} {to}.",
        ),
        "triangle": (
            "Mal ein Dreieck mit den Ecken {corners}.",
            "Jetzt kommt ein Dreieck. Die Ecken liegen {corners}.",
            "Ein Dreieck: {bare}.",
        ),
        "square": (
            "Mal ein Quadrat, {diagonal}.",
            "Quadrat: {diagonal}.",
        ),
        "wide": (
            "Mal ein breites Viereck, {diagonal}.",
            "Ein Viereck: {diagonal}.",
        ),
        "tall": (
            "Mal ein hohes Viereck, {diagonal}.",
            "Ein Viereck: {diagonal}.",
        ),
        "diamond": (
            "Mal ein Quadrat, das auf der Spitze steht, {start} {to}.",
            "Ein Quadrat auf der Spitze, {start} {to}.",
        ),
        "point": (
            "Jetzt kommt ein Punkt {onto}.",
            "Setz einen Punkt {onto}.",
            "Mal einen Punkt {onto}.",
        ),
        "rays": (
            "Mal viele kleine Striche nach außen, rund {round}.",
            "Viele kleine Striche nach außen, rund {round}.",
        ),
    }
    headings: ClassVar[dict[str, str]] = {
        "line": "Linie",
        "circle": "Kreis",
        "half": "Halbkreis",
        "point": "Punkt",
        "triangle": "Dreieck",
        "square": "Viereck",
        "rays": "Striche nach außen",
    }
    ways: ClassVar[dict[str, str]] = {
        "up": "nach oben",
        "down": "nach unten",
        "left": "nach links",
        "right": "nach rechts",
    }

    def name(self, symbol: int) -> str:
        return BOARD.symbols[symbol].german.split()[1]

    def _spot(
        self, place: Place, articles: dict[str, str], between: str = "", word: str = ""
    ) -> str:
        """Two nouns that "und" joins go without their articles."""
        if place[1:]:
            return f"{between} zwischen {' und '.join(map(self.name, place))}".strip()
        article, noun = BOARD.symbols[place[0]].german.split()
        noun = _DATIVES.get(noun, noun) if articles in (_FROM, _TO, _ON) else noun
        return " ".join(filter(None, (word, articles.get(article), noun)))

    def phrases(self, places: Sequence[Place]) -> dict[str, str]:
        first, ends = places[0], [self._spot(place, _TO, "bis") for place in places]
        return {
            "start": self._spot(first, _FROM, "von der Stelle"),
            "to": ends[-1],
            "through": ", ".join(ends[1:-1]),
            "onto": self._spot(first, _ACCUSATIVE, word="auf"),
            "round": self._spot(first, _ACCUSATIVE, "um die Stelle", "um"),
            "corners": _listed([self._spot(place, _ON) for place in places], "und"),
            "bare": _listed([self._spot(place, {}) for place in places], "und"),
            "diagonal": ", ".join(
                " ".join(
                    (
                        "links" if is_left else "rechts",
                        "oben" if is_up else "unten",
                        self._spot(place, _ON),
                    )
                )
                for place, is_up, is_left in _corners(places)
            ),
        }


_GRAMMARS: dict[Language, _Grammar] = {"en": _English(), "de": _German()}


def fits_the_oled(text: str) -> bool:
    return len(wrapped(text)) <= ROWS


def sentences(step: Step, language: Language) -> list[str]:
    """Return every way to say it."""
    grammar = _GRAMMARS[language]
    phrases = grammar.phrases(step.places) | {"way": grammar.ways.get(step.way or "", "")}
    return [each.format(**phrases) for each in grammar.sentences[_shape_of(step)]]


@lru_cache(maxsize=64)
def sentence(step: Step, number: int, language: Language) -> str:
    """Return the same one each time, which fits the OLED if any does. `number` is from 0."""
    ways = sentences(step, language)
    good = [s for s in ways[:-1] if number or not {"Now", "Add", "Jetzt", "jetzt"} & {*s.split()}]
    fitting = list(filter(fits_the_oled, good))[:3] or ways[-1:]
    return fitting[(crc32(str(step.places).encode()) + number) % len(fitting)]


@lru_cache(maxsize=4)
def for_the_oled(step: Step, number: int, language: Language) -> str:
    """Return the sentence, or if that is too long only the form and its places."""
    if fits_the_oled(whole := sentence(step, number, language)):
        return whole
    grammar = _GRAMMARS[language]
    form = " ".join(filter(None, (grammar.headings[step.form], grammar.ways.get(step.way or ""))))
    return f"{form}: {', '.join(' + '.join(map(grammar.name, place)) for place in step.places)}"
