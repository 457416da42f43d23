"""The table's one entry: an input goes in, and the new table and its effects come out."""

from collections.abc import Callable
from math import inf
from typing import Any

from msgspec.structs import replace

from companion.errors import Mistake
from companion.table import corrections, dial_slip, pads, players, requests, stored_changes
from companion.table.catalogue import GameFailure
from companion.table.checks import check_on_a_game_screen, check_storable, returned_table
from companion.table.core import Screen, Table
from companion.table.memory import changed_fields
from companion.table.messages import (
    Command,
    Controls,
    EditOutcome,
    Effect,
    Faults,
    Input,
    Repaired,
    Reply,
    Save,
    Saved,
    Snapshot,
    Stop,
    StoreEdited,
    Tick,
)
from companion.table.screen_saver import glow
from hardware.inputs import Button, Key, Press, Release, Turn, Typed, Via
from hardware.parts import Glow

_MOST_TICKS = 1000  # in one second of the table's time

Step = tuple[Table, tuple[Effect, ...]]
CommandHandler = Callable[[Table, Any], Table]
"""Carries out the message of a `Command`, or refuses it with a Mistake."""


def due(table: Table) -> float:
    """When a `Tick` would next change something."""
    beats = (each.reaches(each.whole(table.now) + 1) for each in table.screen.held_clocks.values())
    return min((table.screen.due(table), requests.due(table), *table.input.holds.values(), *beats))


def step(table: Table, given: Input, apply_command: CommandHandler | None = None) -> Step:
    """Return the table after this input, and the effects that the daemon is to carry out.

    A `Command` needs `apply_command`. Raises GameFailure, and whatever a screen with a bug raises.
    """
    before, ticks, counted_from = table, 0, -inf
    now = max(given.at, table.now)  # the table's time never runs back
    # What was due before this input happens first, and at its own time.
    while (moment := due(table)) <= now:
        if moment > counted_from + 1:
            ticks, counted_from = 0, moment
        if (ticks := ticks + 1) > _MOST_TICKS:
            cause = f"the {table.screen.name} screen is due, and its tick does not change that"
            game = table.current.name
            raise GameFailure(game, cause) if game else RuntimeError(cause)
        table = _checked(_tick(replace(table, now=max(moment, table.now))), table.screen)
        table = requests.shown_when_free(table)
    if table.current.match is not before.current.match:  # the input may go on to leave that game
        before = table = _with_its_save(table, before)
    table = _checked(_handle(replace(table, now=now), given, apply_command), table.screen)
    return finish_step(requests.shown_when_free(table), before)


def _checked(returned: Table, screen: Screen) -> Table:
    return returned_table(returned, f"a handler of {type(screen).__name__}")


def _tick(table: Table) -> Table:
    for button, complete in table.input.holds.items():
        if complete <= table.now:
            table = _let_go(table, button)
            return table if _is_guarded(table, button) else table.screen.hold(table, button)
    if requests.due(table) <= table.now:
        return requests.expired(table)
    # Otherwise it is a clock's beat, which only has its time saved.
    return table.screen.tick(table) if table.screen.due(table) <= table.now else table


def _let_go(table: Table, button: Button) -> Table:
    return table.with_input(holds={b: at for b, at in table.input.holds.items() if b is not button})


def _is_guarded(table: Table, button: Button) -> bool:
    return table.now < table.input.guard.until and table.input.guard.covers(button)


def _press(table: Table, press: Press) -> Table:
    on_the_box = press.via is Via.BOX  # any other hand can see the screen while the OLED is dark
    if on_the_box and press.button is Button.OK:
        table = dial_slip.pushed(table)
    asleep = on_the_box and glow(table, table.now) is Glow.OFF
    table = table.with_input(touched=table.now, pressed=press)
    if asleep or _is_guarded(table, press.button):
        return table
    if press.via is not Via.PHONE:
        return requests.answered(table, press.button) or table.screen.handle(table, press)
    false_start = press.at < table.since and table.screen.racing_seats(table)
    return table if false_start else table.screen.handle(table, press)


def _command(table: Table, command: Command, apply_command: CommandHandler | None) -> Table:
    assert apply_command is not None
    try:
        done = apply_command(table, command.message)
    except Mistake as refusal:
        return table.ask(Reply(table.words.render(refusal.problem)))
    return _checked(done, table.screen).ask(Reply(None))


def _handle(table: Table, given: Input, apply_command: CommandHandler | None) -> Table:
    screen = table.screen
    match given:
        case Press():
            return _press(table, given)
        case Turn() | Typed(key=str()) | Key() if requests.asking_since(table) is not None:
            return table
        case Turn(via=Via.TV):
            return screen.turn(table.with_input(touched=table.now, click=None), given.clicks)
        case Turn():
            return dial_slip.turned(table, given.clicks, asleep=glow(table, table.now) is Glow.OFF)
        case Release():
            return screen.release(_let_go(table, given.button), given.button)
        case Typed(key=Button() as button):
            return _press(table.with_input(click=None), Press(table.now, button))
        case Typed(key=str() as letter):
            return screen.typed(table.with_input(touched=table.now, click=None), letter)
        case Key():
            return screen.usb_key(table.with_input(touched=table.now, click=None), given)
        case Typed() | Tick():
            return table
        case Command():
            return _command(table.with_input(click=None), given, apply_command)
        case Stop():
            table = screen.stop(table)
            # A finished game has been seen, so the next start need not come back to it.
            match = table.current.match
            return table.home(table) if match and match.state.over else table
        case Controls():
            if given.devices != table.equipment.devices:
                table = pads.with_devices(table.with_input(touched=table.now), given.devices)
            return replace(table, equipment=replace(table.equipment, controls=given.controls))
        case Faults():
            table = stored_changes.with_damage_noted(table, given)
            equipment = replace(table.equipment, faults=given.parts)
            return screen.answer(replace(table, equipment=equipment), given)
        case StoreEdited():
            return stored_changes.with_edits(table.with_input(click=None), given.edits)
        case Repaired():
            return stored_changes.with_repaired_game(table.with_input(click=None), given.snapshot)
        case EditOutcome():
            table = corrections.with_outcome(table.with_input(click=None), given)
            return screen.answer(table, given)
        case Saved():
            return screen.answer(stored_changes.with_saved(table, given.ticket), given)
        case _:  # the screen from before a click has missed this answer, so it cannot come back
            return screen.answer(table.with_input(click=None), given)


def finish_step(table: Table, before: Table) -> Step:
    table = _with_its_save(table, before)
    return replace(table, effects=()), table.effects


def _with_its_save(table: Table, before: Table) -> Table:
    """Save whatever has changed, so that no screen can forget to."""
    snapshot = table.screen.snapshot(table)
    if table.current.match is not before.current.match:
        check_on_a_game_screen(table, snapshot)
        table = players.after_a_move(table, before.current.match)
    changed = changed_fields(before.memory, table.memory)
    unsaved = snapshot if _is_news(snapshot, table) else None
    if unsaved:
        check_storable(table, unsaved)
    if changed or unsaved:
        save = Save(table.current.ticket + 1, unsaved, changed)
        latest = unsaved or table.current.snapshot
        table = table.with_current(snapshot=latest, ticket=save.ticket).ask(save)
    return table


def _is_news(snapshot: Snapshot | None, table: Table) -> bool:
    """While sand runs, attachments wait for its next beat, which spares the card many writes."""
    saved = table.current.snapshot
    if snapshot and saved and table.screen.sand_runs:
        snapshot = replace(snapshot, attachments=saved.attachments)
    return snapshot != saved
