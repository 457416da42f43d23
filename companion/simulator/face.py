"""The box as the window draws it."""

from functools import lru_cache
from math import cos, sin, tau

import pygame
from pygame import Surface, Vector2

from companion.language import Words
from companion.simulator.legend import Legend
from companion.typesetting.font import font_file
from companion.widgets.lights import GOLD, RAINBOW, SILVER, dimmed, mixed
from hardware.inputs import SEATS, Button
from hardware.mock import MockBox
from hardware.parts import HEIGHT, WIDTH, Colour, Glow

SIZE = (960, 720)
_CENTRE, _RING_RADIUS, _OLED_SCALE = Vector2(480, 300), 258, 3
_TABLE: Colour = (52, 38, 29)
_CASE: Colour = (24, 26, 32)
_RIM: Colour = (62, 66, 78)
_LABEL: Colour = (205, 208, 216)
_PIXEL: Colour = (200, 236, 255)

PLACES: dict[Button, tuple[Vector2, int]] = {
    # Seats run clockwise: down the right side, and up the left.
    **{seat: (Vector2(872, 96 + 136 * n), 38) for n, seat in enumerate(SEATS[:4])},
    **{seat: (Vector2(88, 504 - 136 * n), 38) for n, seat in enumerate(SEATS[4:])},
    Button.GOLD: (Vector2(228, 616), 50),
    Button.SILVER: (Vector2(732, 616), 50),
    Button.OK: (Vector2(530, 632), 36),
    Button.BACK: (Vector2(372, 632), 24),
}
ARROWS = {-1: (Vector2(466, 632), 20), 1: (Vector2(594, 632), 20)}


def _labels(words: Words) -> dict[Button, tuple[str, str]]:
    """On each button that is not a seat, and under it."""
    say = words.say
    return {
        Button.GOLD: ("G", say("Gold")),
        Button.SILVER: ("S", say("Silver")),
        Button.OK: ("OK", say("Arrow keys, Enter")),
        Button.BACK: (say("Back"), say("Backspace")),
    }


@lru_cache(maxsize=128)
def _text(text: str, size: int, colour: Colour, bold: bool) -> Surface:
    return pygame.font.Font(font_file(bold), size).render(text, True, colour)


def _write(
    surface: Surface, text: str, at: Vector2, size: int, colour: Colour = _LABEL, bold: bool = False
) -> None:
    picture = _text(text, size, colour, bold)
    surface.blit(picture, picture.get_rect(center=at))


@lru_cache(maxsize=512)
def _halo(colour: Colour, radius: int, reach: int) -> Surface:
    halo = Surface((2 * reach, 2 * reach))
    for size in range(reach, radius, -1):
        share = 0.45 * ((reach - size) / (reach - radius)) ** 2
        pygame.draw.circle(halo, dimmed(colour, share), (reach, reach), size)
    return halo


def _light(surface: Surface, colour: Colour, at: Vector2, radius: int, reach: int) -> None:
    corner = at - (reach, reach)
    surface.blit(_halo(colour, radius, reach), corner, special_flags=pygame.BLEND_RGB_ADD)


def _draw_ring(surface: Surface, box: MockBox) -> None:
    colours = box.leds.colours
    radius = max(4, min(14, int(tau * _RING_RADIUS / len(colours) * 0.33)))
    pygame.draw.circle(surface, (10, 11, 14), _CENTRE, _RING_RADIUS + 20, 40)
    for led, colour in enumerate(colours):
        angle = tau * led / len(colours)
        at = _CENTRE + _RING_RADIUS * Vector2(sin(angle), -cos(angle))
        _light(surface, colour, at, radius - 1, radius * 2 + 4)
        red, green, blue = (max(level, 30) for level in colour)
        pygame.draw.aacircle(surface, (red, green, blue), at, radius)


def _draw_oled(surface: Surface, box: MockBox) -> None:
    area = pygame.Rect(0, 0, WIDTH * _OLED_SCALE, HEIGHT * _OLED_SCALE)
    area.center = int(_CENTRE.x), int(_CENTRE.y)
    pygame.draw.rect(surface, _RIM, area.inflate(26, 26), border_radius=10)
    pygame.draw.rect(surface, (0, 0, 0), area.inflate(20, 20), border_radius=8)
    if (picture := box.oled.picture) is not None:
        dots = pygame.image.frombytes(picture.convert("RGB").tobytes(), picture.size, "RGB")
        tint = dimmed(_PIXEL, 0.5 if box.oled.glow is Glow.DIM else 1)
        dots.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(pygame.transform.scale(dots, area.size), area)


def _draw_button(
    surface: Surface, button: Button, lit: bool, held: bool, label: tuple[str, str]
) -> None:
    (at, radius), (key, caption) = PLACES[button], label
    if button.seat:
        colour = dimmed(RAINBOW[button.seat - 1], 0.72)
    else:
        lamp = {Button.GOLD: GOLD, Button.SILVER: SILVER}.get(button)
        colour = (120, 124, 136) if lamp is None else dimmed(lamp, 1 if lit else 0.36)
    if lit:
        _light(surface, colour, at, radius, radius + 36)
    pygame.draw.aacircle(surface, _RIM, at, radius + 5)
    pygame.draw.aacircle(surface, dimmed(colour, 0.6), at, radius)
    cap = mixed(colour, (255, 255, 255), 0.4) if held else colour
    pygame.draw.aacircle(surface, cap, at, radius - (7 if held else 4))
    ink = (15, 15, 18) if 2 * cap[0] + 4 * cap[1] + cap[2] > 700 else (245, 245, 245)
    _write(surface, key, at, 26 if len(key) == 1 else 72 // (len(key) + 2), ink, bold=True)
    _write(surface, caption, Vector2(at.x, at.y + 58 if button.seat else 688), 15)


def draw_box(surface: Surface, box: MockBox, held: set[Button], legend: Legend) -> None:
    surface.fill(_TABLE)
    pygame.draw.rect(surface, _CASE, surface.get_rect().inflate(-16, -16), border_radius=36)
    _draw_ring(surface, box)
    _draw_oled(surface, box)
    _write(surface, "BALLOON COMPANION", _CENTRE + (0, 150), 14, (110, 115, 130), bold=True)
    lit = dict(zip((Button.GOLD, Button.SILVER), box.lit, strict=True))
    labels = _labels(legend.words)
    for button in box.wiring.pins.buttons:
        label = labels.get(button) or (str(button.seat), legend.names.get(button.value, ""))
        _draw_button(surface, button, lit.get(button, False), button in held, label)
    for way, (at, _) in ARROWS.items():
        tip = [at + (10 * way, 0), at + (-8 * way, -12), at + (-8 * way, 12)]
        pygame.draw.polygon(surface, _LABEL, tip)
