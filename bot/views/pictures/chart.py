"""The path of a Collatz sequence, as a PNG.

A phone shows it about a third of its size, so the type is large and the labels few. It brings its
own background, so it looks the same in Discord's light and dark themes.
"""

import io
import itertools
import math
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from engine.collatz_summary import Summary

_WIDTH, _HEIGHT = 1800, 1080  # drawn at twice the final size, and reduced to smooth the lines
_TOP, _RIGHT, _BOTTOM = 210, _WIDTH - 130, _HEIGHT - 190
_MARGIN, _TYPE_SIZE = 44, 64
_PAPER, _GRID, _INK, _PATH, _PEAK = "#1e2130", "#3b4059", "#e8eaf4", "#7fb0ff", "#ffc247"


def draw_chart(summary: Summary) -> bytes:
    """Plot each term against its step, on a log scale, with the peak marked."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    draw, font = ImageDraw.Draw(image), _font(_TYPE_SIZE)
    peak_size = math.log10(summary.peak)
    highest, last_step = max(1, math.ceil(peak_size)), max(1, summary.steps)
    powers = {power: _power_label(power, highest) for power in _ticks(highest, 5)}
    left = _MARGIN + 24 + max(_label_width(*label) for label in powers.values())

    def at(step: float, size: float) -> tuple[float, float]:
        x = left + (_RIGHT - left) * step / last_step
        return x, _BOTTOM - (_BOTTOM - _TOP) * size / highest

    for power, (base, exponent) in powers.items():
        x, y = at(0, power)
        draw.line([(x, y), (_RIGHT, y)], _GRID, 3)
        end = x - 24 - _label_width("", exponent)
        draw.text((end, y), base, _INK, font, "rm")
        draw.text((end, y - 26), exponent, _INK, _font(_TYPE_SIZE * 3 // 4), "lm")
    for step in _ticks(last_step, 4):
        x, y = at(step, 0)
        draw.line([(x, _TOP), (x, y + 14)], _GRID, 3)
        draw.text((x, y + 26), _step_label(step), _INK, font, "ma")
    draw.text((_MARGIN, 30), "Value (log scale)", _INK, font)
    draw.text(((left + _RIGHT) / 2, _HEIGHT - 26), "Step", _INK, font, "md")

    points = [at(step, size) for step, size in summary.path]
    draw.line(points, _PATH, 8 if len(points) < 300 else 6, "curve" if len(points) < 300 else None)
    for x, y in points if len(points) <= 30 else []:
        draw.ellipse([x - 12, y - 12, x + 12, y + 12], _PATH)

    x, y = at(summary.peak_step, peak_size)
    draw.ellipse([x - 20, y - 20, x + 20, y + 20], _PEAK, _PAPER, 4)
    label = f"Peak at step {summary.peak_step:,}"
    half = font.getlength(label) / 2
    centre = min(max(x, left + half), _WIDTH - _MARGIN - half)
    draw.text((centre, y - 30), label, _PEAK, font, "md", stroke_width=8, stroke_fill=_PAPER)

    png = io.BytesIO()
    image.reduce(2).save(png, "PNG", compress_level=3)
    return png.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _ticks(highest: int, most_gaps: int) -> range:
    """Count from 0 in the smallest round stride that makes few enough labels."""
    strides = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return range(0, highest + 1, next(s for s in strides if highest // s <= most_gaps))


def _power_label(power: int, highest: int) -> tuple[str, str]:
    """Write 10^power as a base and a raised exponent, or in full while all the labels are short."""
    return (f"{10**power:,}", "") if highest <= 5 or power == 0 else ("10", f"{power:,}")


def _label_width(base: str, exponent: str) -> float:
    return _font(_TYPE_SIZE).getlength(base) + _font(_TYPE_SIZE * 3 // 4).getlength(exponent)


def _step_label(step: int) -> str:
    return f"{step / 10**6:g}M" if step >= 10**6 else f"{step:,}"
