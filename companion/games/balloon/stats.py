"""Who scores, explains and locks in best. A round counts as soon as it is scored."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.games.balloon.rules import State
from companion.table.stats import Award, Figure

_EXPLAINER = Award("best_explainer", "Best explainer")
_FASTEST = Award("fastest", "Fastest right lock-in", lowest=True)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _column(
    key: str, value: float | None, heading: str, form: str, award: Award | None = None
) -> Figure:
    return Figure(key, value, heading, "-" if value is None else form.format(value), award)


def figures(played: Sequence[tuple[State, str]]) -> list[Figure]:
    rounds = points = gold_taken = gold_right = guessers = guessers_right = 0
    right_after: list[float] = []  # seconds from the flip to each lock-in that was right
    for state, name in played:
        for each in (each for each in state.played if each.value is not None):
            if each.explainer == name:
                guessers += len(each.guessers)
                guessers_right += len(each.correct)
            if not state.setup.coop and name in (each.explainer, *each.guessers):
                rounds += 1
                points += each.points.get(name, 0)
            if each.holders.get("gold") == name:
                gold_taken += 1
                gold_right += name in each.correct
            if name in each.correct and (seconds := each.lock_seconds.get(name)) is not None:
                right_after.append(seconds)
    fastest, understood = min(right_after, default=None), _share(guessers_right, guessers)
    return [
        Figure("rounds", rounds),
        Figure("points", points),
        _column("points_a_round", _share(points, rounds), "Points a round", "{:.2f}"),
        Figure("gold_taken", gold_taken),
        Figure("gold_right", gold_right, "Gold right", f"{gold_right} of {gold_taken}"),
        Figure("gold_share", _share(gold_right, gold_taken)),
        Figure("guessers", guessers),
        Figure("guessers_right", guessers_right),
        replace(_column("understood", understood, "Understood", "{:.0%}", _EXPLAINER), unit="%"),
        replace(_column("fastest_right", fastest, "Fastest right", "{:.1f} s", _FASTEST), unit="s"),
    ]
