"""What the OLED says of balloons, places and flights. It never reads a card."""

from companion.games.race.flight import Flight, space_at
from companion.games.race.rules import State
from companion.games.race.screens.strip import letters, strip
from companion.games.race.words import balloon_name, space_names
from companion.table.page import Row
from companion.table.scene import Scene
from companion.typesetting.picture import wrapped
from companion.widgets.display_names import display_name


def name_of(scene: Scene, balloon: int) -> str:
    return balloon_name(scene.table, scene.table.state(State).setup.balloons[balloon])


def lettered(scene: Scene, balloon: int) -> str:
    """Name a balloon, with the letter that it has on the strip unless that is its initial."""
    name, letter = name_of(scene, balloon), letters(scene, scene.table.state(State).setup)[balloon]
    return name if name.startswith(letter) else f"{name} ({letter})"


def place_name(scene: Scene, position: int) -> str:
    places = {0: scene.say("start"), scene.table.state(State).goal: scene.say("goal")}
    return places.get(position, str(position))


def special_space(scene: Scene, position: int) -> str:
    """The space's name, if there is anything to say about it."""
    setup = scene.table.state(State).setup
    space = space_at(setup.track, position)
    return (
        space_names(scene.table.words, setup.rules)[space] if space and space != "forward" else ""
    )


def _story(scene: Scene, flight: Flight) -> str:
    say, state = scene.say, scene.table.state(State)
    track, mover = state.setup.track, name_of(scene, flight.balloon)
    if flight.bumped is not None:
        names = {"mover": mover, "other": name_of(scene, flight.bumped)}
        if space_at(track, flight.bumped_to) == "lightning":
            storm = special_space(scene, flight.bumped_to)
            return say("{mover} bumps {other} into {storm}", storm=storm, **names)
        return say(
            "{mover} bumps {other} to {place}", place=place_name(scene, flight.bumped_to), **names
        )
    if flight.landed == state.goal:
        return say("{mover} reaches the goal", mover=mover)
    if space_at(track, flight.landed) == "lightning":
        storm = special_space(scene, flight.landed)
        return say("{mover} hits {storm}: back to the start", mover=mover, storm=storm)
    story = say("{mover} flies to {place}", mover=mover, place=place_name(scene, flight.landed))
    return f"{story}: {special}" if (special := special_space(scene, flight.landed)) else story


def latest_flight_rows(scene: Scene) -> tuple[Row, ...]:
    """Two rows on the latest flight."""
    last = scene.table.state(State).last
    lines = wrapped(_story(scene, last[1])) if last else [scene.say("All are at the start.")]
    return Row(lines[0]), Row(" ".join(lines[1:]))


def rolled(scene: Scene, player: str, die: int) -> str:
    """A player for whom a computer stands in is given in brackets."""
    name = display_name(scene.table, player)
    name = f"({name})" if player in scene.table.state(State).away else name
    return scene.say("{name} rolled {n}", name=name, n=die)


def whole_track(scene: Scene) -> tuple[Row, Row]:
    state = scene.table.state(State)
    return strip(scene, state.setup, state.positions, state.last[1].landed if state.last else 0)


def outcome_row(scene: Scene, flight: Flight) -> Row:
    say, special = scene.say, special_space(scene, flight.landed)
    track = scene.table.state(State).setup.track
    if flight.bumped is not None:
        other = name_of(scene, flight.bumped)
        struck = space_at(track, flight.bumped_to) == "lightning"
        place = f"ϟ {place_name(scene, 0)}" if struck else place_name(scene, flight.bumped_to)
        return Row(
            say("Bumps {other}", other=other), f"☼ → {place}" if flight.again else f"→ {place}"
        )
    if flight.again:
        return Row(say("{sun}: roll again", sun=special))
    return Row(
        special,
        f"→ {place_name(scene, 0)}" if flight.landed != flight.after[flight.balloon] else "",
    )
