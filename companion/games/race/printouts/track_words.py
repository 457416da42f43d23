"""Every word on the track sheet, in a language and an edition."""

from companion.games.race.rules import TITLES, Edition
from companion.games.race.words import space_rules, space_titles
from companion.language import Words


def track_words(words: Words, edition: Edition) -> dict[str, str]:
    say = words.say
    return {
        "title": TITLES[edition],
        "ring": say(
            "For a ring of {leds} LEDs, {diameter} mm across", leds="{leds}", diameter="{diameter}"
        ),
        "start": say("start").capitalize(),
        "goal": say("goal").capitalize(),
        **space_titles(words, edition),
        **{f"{space}_rule": rule for space, rule in space_rules(words).items()},
        "cut": say("Cut out the middle"),
        "top": say("Lay this mark at twelve o'clock, by the ring's first LED."),
        "scale": say("Print at 100%, not fitted to the page. This ruler must measure 100 mm."),
        "join": say("Cut along the frames and tape the parts edge to edge, as in the plan."),
    }
