"""Sliders that rerun a loop and redraw its timeline."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import ipywidgets  # type: ignore[import-untyped]
from IPython.display import display

from notebooks import charts
from notebooks.picture import WIDTH_PIXELS, Picture
from notebooks.simulation import SIXTIETH_MS, Loop, game_time, noisy_frames, play

STEPS_MS: list[int | Fraction] = [5, 8, 10, 16, SIXTIETH_MS, 17, 20, 2 * SIXTIETH_MS, 50, 100]


def explore(loop_class: Callable[..., Loop], **start: object) -> None:
    """The picture is an output of its own, so that it is still there when the kernel has gone."""
    sliders = _sliders()
    for name, value in start.items():
        sliders[name].value = value
    draw = partial(_timeline, loop_class, sliders)
    panel = ipywidgets.VBox([*sliders.values()])
    display(panel, exclude=["text/plain"])  # type: ignore[no-untyped-call]
    shown = display(draw(), display_id=True)  # type: ignore[no-untyped-call]
    for slider in sliders.values():
        slider.observe(lambda change: shown.update(draw()), "value")


def build(loop_class: Callable[..., Loop]) -> tuple[ipywidgets.VBox, Picture]:
    """The sliders and their picture as one widget, for a page that has a kernel."""
    sliders = _sliders()
    draw = partial(_timeline, loop_class, sliders)
    first = draw()
    image = ipywidgets.Image(value=first.png, width=WIDTH_PIXELS)
    for slider in sliders.values():
        slider.observe(lambda change: setattr(image, "value", draw().png), "value")
    return ipywidgets.VBox([*sliders.values(), image]), first


def _sliders() -> dict[str, Any]:
    look = {
        "continuous_update": False,
        "style": {"description_width": "9em"},
        "layout": {"width": "32em"},
    }
    steps = [(f"{float(step_ms):.4g}", step_ms) for step_ms in STEPS_MS]
    return {
        "hz": ipywidgets.IntSlider(60, 20, 240, description="hz", **look),
        "step_ms": ipywidgets.SelectionSlider(
            options=steps, value=SIXTIETH_MS, description="step_ms", **look
        ),
        "noise_ms": ipywidgets.IntSlider(1, 0, 8, description="noise_ms", **look),
        "jitter_ms": ipywidgets.IntSlider(0, 0, 8, description="jitter_ms", **look),
        "stall_ms": ipywidgets.IntSlider(100, 0, 1000, 50, description="stall_ms", **look),
    }


def _timeline(loop_class: Callable[..., Loop], sliders: dict[str, Any]) -> Picture:
    hz, step_ms, noise_ms, jitter_ms, stall_ms = (slider.value for slider in sliders.values())
    frames_ms = noisy_frames(hz, 1, noise_ms)
    frames_ms[hz // 2] += stall_ms
    game = play(loop_class, frames_ms, step_ms=step_ms, jitter_ms=jitter_ms)
    counts = game.updates_per_frame[1:]
    real_ms, game_ms = game_time(game, step_ms)[-1]
    title = (
        f"{game.updates} updates in {len(counts)} frames: {counts.count(0)} with none, "
        f"at most {max(counts)} in one; ends {round(real_ms - game_ms)} ms behind"
    )
    return charts.timeline(title, game, step_ms)
