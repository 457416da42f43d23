"""Pages, headings and names that several screens show."""

from companion.table.page import Page, centred
from companion.table.scene import Scene
from companion.widgets.display_names import display_name
from hardware.inputs import Button


def shield(scene: Scene, heading: str, player: str, hint: str) -> Page:
    """Ask the player to shield the screen before their secret is shown.

    One who has a phone is sent there. The hint still holds, in case its battery is flat.
    """
    phone, say = scene.table.has_a_phone(player), scene.say
    advice = say("look at your phone") if phone else say("shield the screen")
    return Page(heading, centred("", f"{display_name(scene.table, player)},", advice), hint)


def looking(scene: Scene, heading: str, player: str) -> Page:
    """Stand in on the television for a page that shows this player their secret."""
    text = scene.say("{name} is looking at the box", name=display_name(scene.table, player))
    return Page(heading, centred("", text), scene.say("OK: hide it"))


def winners_heading(scene: Scene) -> str:
    winners = scene.table.game.state.winners
    if len(winners) == 1:
        return scene.say("{name} wins!", name=display_name(scene.table, winners[0]))
    return scene.say("A shared win!") if winners else scene.say("Game over")


def button_name(scene: Scene, button: Button) -> str:
    say = scene.say
    names = {Button.GOLD: say("Gold"), Button.SILVER: say("Silver"), Button.BACK: say("Back")}
    return say("Seat {n}", n=button.seat) if button.seat else names.get(button, "OK")
