"""The few shapes that every figure is made of."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from ...spec.core.wording import Translator, numeral

WIDTH = 420  # a phone shows this at nearly its own size
FONT = 13
LETTER = 7.5  # a generous width for one
LONGEST_NAME = 16

Pair = tuple[Iterable[int], Iterable[int]]  # two groups of points

# Mid-tones, which stand out on white and on black.
COLORS = ("#2b83d6", "#d9822b", "#19a078", "#c263b4", "#8f8f2a", "#8272e0", "#8a8a8a")
SHAPES = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m-4-4h8v8h-8z",
    "m0-5.5l5.5 9.5h-11z",
    "m0-6l5 6-5 6-5-6z",
    "m0 5.5l5.5-9.5h-11z",
    "m-5-5h10l-10 10h10z",
)
WRONG = 'fill="none" stroke="#e5484d" stroke-width="3"'
BETTER = 'fill="none" stroke="#1fa463" stroke-width="2.5" stroke-dasharray="5 3"'
LINE = 'fill="none" stroke="currentColor" stroke-width="1.3"'
FAINT = 'fill="none" stroke="currentColor" stroke-opacity=".2"'
CENTER = 'fill="none" stroke="currentColor" stroke-width="2.2"'
HALO = 'stroke="var(--paper, #fff)" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'
CROSS = "m-8 0h16m-8-8v16"


class Drawing:
    """A picture that is `WIDTH` wide, and grows downwards as keys and notes are added."""

    def __init__(self, title: str, height: float, translate: Translator = str) -> None:
        self.title, self.height, self.translate = title, height, translate
        self.parts: list[str] = []
        self.next_key = WIDTH
        self.boxes: list[tuple[float, float, float, float]] = []  # each text's middle, half width and height

    def path(self, steps: str, style: str = LINE) -> None:
        self.parts.append(f'<path d="{steps}" {style}/>')

    def text(self, x: float, y: float, text: str, anchor: str = "middle") -> None:
        half = LETTER * len(text) / 2
        self.boxes.append((x + {"start": half, "middle": 0, "end": -half}[anchor], y, half, FONT / 2))
        self.parts.append(
            f'<text x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{anchor}" {HALO}>{escape(text)}</text>'
        )

    def number(self, x: float, y: float, digits: str, anchor: str = "middle") -> None:
        self.text(x, y, numeral(digits, self.translate), anchor)

    def key(self, sample: str, style: str, meaning: str) -> None:
        """Add to the legend. `sample` is drawn from the middle of its place."""
        width = 40 + LETTER * len(meaning)
        if self.next_key + width > WIDTH:
            self.next_key, self.height = 0, self.height + 22
        self.path(move(self.next_key + 14, self.height - 10) + sample, style)
        self.text(self.next_key + 30, self.height - 10, meaning, "start")
        self.next_key += width

    def note(self, text: str) -> None:
        self.next_key, self.height = WIDTH, self.height + 20
        self.text(2, self.height - 9, text, "start")

    def svg(self) -> Markup:
        return Markup(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.height:.0f}" role="img" '
            f'aria-label="{escape(self.title)}" style="display:block;width:100%;max-width:34rem" '
            f'fill="currentColor" font-family="system-ui,sans-serif" font-size="{FONT}">'
            f"{''.join(self.parts)}</svg>"
        )


def move(x: Any, y: Any) -> str:
    return f"M{x:.1f} {y:.1f}"


def line(x: Any, y: Any) -> str:
    return f"L{x:.1f} {y:.1f}"


def rings(places: Iterable[Any], radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return "".join(f"{move(x - radius, y)}{arc} {2 * radius} 0{arc} {-2 * radius} 0" for x, y in places)


def cluster_mark(rank: int) -> tuple[str, str]:
    """The shape and style of a cluster. Once the shapes run out, they come back hollow."""
    color, is_hollow = COLORS[rank % len(COLORS)], rank // len(SHAPES) % 2
    return SHAPES[rank % len(SHAPES)], f'stroke="{color}" fill="{"none" if is_hollow else color}"'


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
