"""Who was first between phones, and between a phone and a wire, on virtual time."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from benchmarks.report import Row
from tests.networks import NETWORKS, Duel, duel, table_for_duels

DUELS, GAPS = 1000, (20, 50, 100)
KINDS = {
    "phone against phone": {},
    "phone against wire": {"wire": True},
    "unequal touch screens": {"unequal": True},
}


def _duels(case: tuple[str, str]) -> list[list[Duel]]:
    network, kind = case
    with tempfile.TemporaryDirectory() as folder:
        table, keys = table_for_duels(Path(folder))
    return [
        [
            duel(table, keys, NETWORKS[network], gap / 1000, f"{case} {gap} {n}", **KINDS[kind])
            for n in range(DUELS)
        ]
        for gap in GAPS
    ]


def _wrong(by_gap: list[list[Duel]], method: str) -> str:
    return ", ".join(str(sum(getattr(each, method) for each in duels)) for duels in by_gap)


def rows() -> Iterator[Row]:
    cases = [(network, kind) for network in NETWORKS for kind in KINDS]
    with ProcessPoolExecutor() as pool:
        results = dict(zip(cases, pool.map(_duels, cases), strict=True))
    for (network, kind), by_gap in results.items():
        measured = (
            f"**{_wrong(by_gap, 'wrong')}**; by arrival {_wrong(by_gap, 'wrong_by_arrival')}; "
            f"by the mean round trip {_wrong(by_gap, 'wrong_by_round_trip')}"
        )
        has_target = not KINDS[kind].get("unequal")
        met = not has_target or not any(each.wrong for duels in by_gap for each in duels)
        what = f"Wrong in {DUELS:,} duels at 20, 50 and 100 ms: {network}, {kind}"
        yield Row(what, measured, "Never" if has_target else "", met)
    for network in NETWORKS:
        cases = [(network, kind) for kind in list(KINDS)[:2]]
        times = [1000 * each.verdict for c in cases for duels in results[c] for each in duels]
        measured = f"**{median(times):.1f} ms**; 99th percentile {quantiles(times, n=100)[-1]:.0f}"
        quiet = network == "quiet"
        met = not quiet or median(times) <= 50
        yield Row(f"Finger to verdict, median: {network}", measured, "50 at most" * quiet, met)
