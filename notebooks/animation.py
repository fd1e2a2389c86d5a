"""Balls that roll side by side, as an animated PNG.

Browsers play it with no kernel and no script. A GIF would too, but nbval compares a GIF byte by
byte, and the bytes change with the version of the library that wrote them.
"""

from collections.abc import Mapping, Sequence
from io import BytesIO

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from notebooks.picture import WIDTH_PIXELS, Picture

SHOW_EACH_FRAME_MS = 35
MARGIN_PIXELS = 30
LANE_PIXELS = 90
RADIUS_PIXELS = 13


def race(title: str, lanes: Mapping[str, Sequence[float]]) -> Picture:
    """Each lane has a ball's position in every frame, in pixels."""
    track = _track(title, lanes)
    frames = []
    for positions in zip(*lanes.values(), strict=True):
        frame = track.copy()
        for lane, position in enumerate(positions):
            left = MARGIN_PIXELS + round(position) - RADIUS_PIXELS
            ground = _ground_pixels(lane)
            ball = (left, ground - 2 * RADIUS_PIXELS, left + 2 * RADIUS_PIXELS, ground)
            ImageDraw.Draw(frame).ellipse(ball, fill="black")
        frames.append(frame)
    png = BytesIO()
    frames[0].save(png, "png", save_all=True, append_images=frames[1:], duration=SHOW_EACH_FRAME_MS)
    return Picture(title, png.getvalue())


def _track(title: str, lanes: Mapping[str, Sequence[float]]) -> Image.Image:
    """The labels, and a tick for each place where a ball is drawn: it speaks in a still too."""
    track = Image.new("L", (WIDTH_PIXELS, _ground_pixels(len(lanes) - 1) + 50), "white")
    pen = ImageDraw.Draw(track)
    plain = ImageFont.truetype(findfont("DejaVu Sans"), 14)
    pen.text((8, 8), title, "black", ImageFont.truetype(findfont("DejaVu Sans:bold"), 16))
    for lane, (label, positions) in enumerate(lanes.items()):
        ground = _ground_pixels(lane)
        pen.text((MARGIN_PIXELS, ground - 52), label, "black", plain)
        for position in positions:
            x = MARGIN_PIXELS + round(position)
            pen.line((x, ground + 2, x, ground + 10), "grey")
    note = "Each tick marks a place on the screen where the ball is drawn."
    pen.text((MARGIN_PIXELS, track.height - 26), note, "dimgrey", plain)
    return track


def _ground_pixels(lane: int) -> int:
    return 10 + (lane + 1) * LANE_PIXELS
