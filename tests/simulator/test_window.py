import pygame
import pytest

from companion.simulator.legend import legend_of
from companion.simulator.window import Window, has_display
from companion.simulator.window_drawing import PLACES
from tests.rig import GOLD, SILVER


@pytest.fixture(params=["dummy", "no such driver"])
def window(night, monkeypatch, request):
    """With an audio device, and without."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", request.param)
    assert has_display(even_unseen=True)
    window = Window(night.box, night.daemon)
    yield window
    window.close()


def send(window, night, *events):
    for kind, entries in events:
        pygame.event.post(pygame.Event(kind, entries))
    for _ in range(12):
        window.tend()
        night.wait(0.015)


def keys(*codes):
    return [(kind, {"key": code}) for code in codes for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def test_keys_count_in_their_order_even_within_one_frame(window, night):
    send(window, night, *keys(pygame.K_RETURN, pygame.K_4, pygame.K_2))
    assert night.status["locked"] == ["Di", "Ben"]
    assert not pygame.mixer.get_init() or pygame.mixer.get_busy()


def test_the_mouse_presses_a_lit_button_and_it_goes_dark(window, night):
    send(window, night, *keys(pygame.K_SPACE))
    surface = pygame.display.get_surface()
    x, y = PLACES[GOLD][0] * surface.get_width() / 960
    lit = surface.get_at((x, y - 25))
    click = {"button": pygame.BUTTON_LEFT, "pos": (x, y)}
    send(window, night, (pygame.MOUSEBUTTONDOWN, click), (pygame.MOUSEBUTTONUP, click))
    assert night.game["markers"] == {"gold": None}
    assert surface.get_at((x, y - 25)).r < lit.r / 2


def test_arrows_turn_the_dial_and_closing_ends_it(window, night):
    send(window, night, *keys(pygame.K_DOWN, pygame.K_DOWN), (pygame.QUIT, {}))
    assert ("▶ Finish now" in night.text, window.open) == (True, False)


@pytest.mark.parametrize("letters", ["γσ", "пы", "io", "sg"])  # Greek, Russian, Dvorak, swapped
def test_a_key_counts_by_its_place_on_any_layout(window, night, letters):
    send(window, night, *keys(pygame.K_RETURN))
    for letter, place in zip(letters, (pygame.KSCAN_G, pygame.KSCAN_S), strict=True):
        key = {"key": ord(letter), "scancode": place}
        send(window, night, (pygame.KEYDOWN, key), (pygame.KEYUP, key))
    assert list(night.table.screen.taken) == [GOLD, SILVER]


@pytest.mark.parametrize("between", [[], [(pygame.WINDOWFOCUSLOST, {})]])
def test_a_key_whose_release_is_lost_works_again(window, night, between):
    down = (pygame.KEYDOWN, {"key": pygame.K_RETURN})
    send(window, night, down)
    send(window, night, *between, down)
    assert night.screen == "paused"


def test_a_shortcut_is_no_button(window, night):
    save = {"key": pygame.K_s, "mod": pygame.KMOD_LCTRL}
    send(window, night, *keys(pygame.K_RETURN), (pygame.KEYDOWN, save), (pygame.KEYUP, save))
    assert (night.screen, night.status["locked"]) == ("running", [])


def test_keys_give_letters_while_a_name_is_asked_for_and_are_buttons_again_after(window, night):
    def text(letters):
        return [
            each
            for letter in letters
            for each in (*keys(ord(letter)), (pygame.TEXTINPUT, {"text": letter}))
        ]

    send(window, night, *keys(pygame.K_6))
    send(
        window, night, *text("gsx"), *keys(pygame.K_BACKSPACE), *text("ü1"), *keys(pygame.K_RETURN)
    )
    send(window, night.wait(1), *keys(pygame.K_RETURN, pygame.K_6))
    assert night.status["locked"] == ["Gsü1"]


def test_the_window_draws_a_cell_for_each_space_of_the_track(window, night):
    labels = legend_of(night.start("race").table).labels
    assert [label.text for label in labels] == ["", *map(str, range(1, 20)), ""]
    assert [label.sign for label in labels[:4]] == ["Start", "", "", "☀"]
