"""What the buzzer plays for each cue. Small buzzers are loudest from 1 to 4 kHz."""

from companion.table.messages import Cue

TUNES: dict[Cue, tuple[tuple[int, float], ...]] = {
    Cue.FLIP: ((1047, 0.07), (1319, 0.07), (1568, 0.12)),
    Cue.GOLD: ((2093, 0.08), (2637, 0.08), (3136, 0.22)),
    Cue.SILVER: ((1568, 0.08), (2093, 0.2)),
    Cue.LOCK: ((1319, 0.08),),
    Cue.BEEP: ((1568, 0.05),),
    Cue.RIGHT: ((1568, 0.04), (2349, 0.06)),
    Cue.WRONG: ((784, 0.08), (587, 0.16)),
    Cue.UNDO: ((1568, 0.06), (1047, 0.1)),
    Cue.BUMP: ((880, 0.06), (1319, 0.06)),
    Cue.FALL: ((2093, 0.08), (1568, 0.08), (1175, 0.08), (880, 0.2)),
    Cue.TICK: ((988, 0.05),),
    Cue.TIME_UP: ((1760, 0.3), (0, 0.1), (1760, 0.3), (0, 0.1), (1175, 0.8)),
    Cue.WIN: ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.24), (1568, 0.12), (2093, 0.4)),
}
