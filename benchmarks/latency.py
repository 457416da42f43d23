"""From a press to the lamp, the ring and the OLED; and from the flip to the end of the sand."""

import time
from bisect import bisect
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles

from benchmarks.contenders import FLOOR, HOLD, OURS, STOCK, TUNED, Contender, bouncy_tap, cores_busy
from benchmarks.report import Row, ratio
from tests.standin.pi import GOLD_LAMP, OK, SEATS, tap
from tests.standin.wires import ring_pixels

CLEAN, BOUNCY = 150, 500
_PICTURE = 1 + 1024


def _presses(pi: Contender, count: int, bouncy: bool) -> list[float]:
    pi.flip()
    return press_seats(pi, count, bouncy)


def press_seats(pi: Contender, count: int, bouncy: bool = False) -> list[float]:
    luck, moments = Random(3), []
    for _ in range(count):
        time.sleep(luck.uniform(0.05, 0.1))  # out of step with any animation
        pin = luck.choice(SEATS[1:])
        moments.append(
            pi.trial(bouncy_tap(pin, luck, fewest=1) if bouncy else tap(pin, hold=HOLD), 1)[0]
        )
    return moments


def delays(presses: list[float], answers: list[float]) -> list[float]:
    """In milliseconds."""
    return [1000 * (answers[bisect(answers, press)] - press) for press in presses]


def lamp_out(pi: Contender) -> list[float]:
    return [at for at, lit in pi.output(GOLD_LAMP) if not lit]


def lamp_times(pi: Contender, count: int, bouncy: bool) -> list[float]:
    return delays(_presses(pi, count, bouncy), lamp_out(pi))


def _shows_the_claim(data: bytes, hz: int) -> bool:
    """Sand has no red. Both our gold and the yardsticks' white have, in the first LED."""
    return ring_pixels(data[: 240 + 24], hz)[0][0] > 0


def oled_claims(pi: Contender) -> list[float]:
    """Our picture counts only once its top right corner has the tick for a lock-in."""
    pictures = [(at, data) for at, _, data in pi.transfers("I") if len(data) == _PICTURE]
    return [at for at, data in pictures if pi.which != OURS or any(data[122:129])]


def _clean(which: str, sync_ms: int) -> tuple[float, float, float]:
    """The medians to the lamp, the ring and the OLED."""
    with Contender(which, sync_ms=sync_ms) as pi:
        pi.launch()
        presses = _presses(pi, CLEAN, bouncy=False)
        ring = [at for at, hz, data in pi.transfers("S") if _shows_the_claim(data, hz)]
        oled = oled_claims(pi)
        lamp, ring, oled = (median(delays(presses, t)) for t in (lamp_out(pi), ring, oled))
    return lamp, ring, oled


def _bouncy(which: str) -> float:
    with Contender(which, seconds=240) as pi, cores_busy():
        pi.launch()
        return quantiles(lamp_times(pi, BOUNCY, bouncy=True), n=100)[-1]


def _sand_error(pauses: int, wall_shift: int) -> float:
    with Contender(OURS, seconds=4) as pi:
        pi.launch()
        due = pi.press(OK, then=0.3) + pi.seconds
        for _ in range(pauses):
            due -= pi.press(OK, then=0.23)
            due += pi.press(OK, then=0.17)
        pi.board.wall_shift = wall_shift
        time.sleep(due + 0.3 - time.monotonic())
        return 1000 * abs(lamp_out(pi)[-1] - due)


def rows() -> Iterator[Row]:
    floor, tuned = _clean(FLOOR, 0), _clean(TUNED, 0)
    for sync_ms in (0, 300):
        ours, stock = _clean(OURS, sync_ms), _clean(STOCK, sync_ms)
        flush = f", {sync_ms} ms flush" if sync_ms else ""
        yield ratio(f"Clean press to lamp, median{flush}", ours[0], stock[0], "ms", "`stock`", 0.1)
        if not sync_ms:
            rivals = f"**{ours[0]:.1f} ms**; `floor` {floor[0]:.1f}, `tuned` {tuned[0]:.1f}"
            yield Row("The same beside the quicker yardsticks", rivals, "", True)
        yield ratio(f"Clean press to ring, median{flush}", ours[1], stock[1], "ms", "`stock`", 0.15)
        yield ratio(f"Clean press to OLED, median{flush}", ours[2], floor[2], "ms", "`floor`", 1.5)
    what = "Bouncy press to lamp, cores busy, 99th percentile"
    slowest = {which: _bouncy(which) for which in (OURS, STOCK, TUNED)}
    yield ratio(what, slowest[OURS], slowest[STOCK], "ms", "`stock`", 0.25)
    rival = f"**{slowest[OURS]:.1f} ms**; `tuned` {slowest[TUNED]:.1f}"
    yield Row("The same beside `tuned`", rival, "", True)
    error = max(_sand_error(pauses, shift) for pauses in (0, 5) for shift in (0, 3600, -3600))
    what = "End of the sand: worst of 6, with pauses and the wall clock changed"
    yield Row(what, f"**{error:.1f} ms** off", "20 ms at most", error <= 20)
