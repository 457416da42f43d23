"""Every part to print, and which way up it lies on the bed."""

from manifold3d import Manifold
from msgspec import Struct

from maker.case import deck, drum, pods
from maker.case.design import Design
from maker.case.fit_test import fit_test
from maker.case.meshes import body


class Print(Struct, frozen=True):
    body: Manifold  # as it is in the box
    count: int
    upside_down: bool = False

    @property
    def on_the_bed(self) -> Manifold:
        turned = self.body.rotate((180, 0, 0)) if self.upside_down else self.body
        left, near, bottom, right, far, _ = turned.bounding_box()
        return turned.translate((-(left + right) / 2, -(near + far) / 2, -bottom))


def prints_of(design: Design) -> dict[str, Print]:
    return {
        "fit-test": Print(body(fit_test(design)), 1),
        "drum": Print(body(drum.drum(design)), 1, upside_down=True),
        "drum-base": Print(body(drum.drum_base(design)), 1),
        "diffuser": Print(body(deck.diffuser(design)), 1, upside_down=True),
        "hood": Print(body(deck.hood(design)), 1),
        "clamp": Print(body(deck.clamp(design)), 1),
        "wing": Print(body(pods.wing(design)), 2, upside_down=True),
        "wing-base": Print(body(pods.wing_base(design.middle)), 2),
        "pod": Print(body(pods.pod(design)), 8, upside_down=True),
        "pod-base": Print(body(pods.pod_base(design.seat)), 8),
    }
