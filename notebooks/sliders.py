"""Sliders that rerun a loop and redraw its timeline."""

from collections.abc import Callable
from fractions import Fraction

import ipywidgets  # type: ignore[import-untyped]
from IPython.display import publish_display_data

from notebooks import charts
from notebooks.picture import WIDTH_PIXELS, Picture
from notebooks.simulation import SIXTIETH_MS, Loop, noisy_frames, play

STEPS_MS: list[int | Fraction] = [5, 8, 10, 16, SIXTIETH_MS, 17, 20, 2 * SIXTIETH_MS, 50, 100]


def explore(loop_class: Callable[..., Loop]) -> None:
    """Show the sliders to a viewer that has a kernel, and their first picture to any other."""
    widget, still = build(loop_class)
    png, details = still._repr_png_()
    forms = {**widget._repr_mimebundle_(), "image/png": png, "text/plain": repr(still)}
    publish_display_data(forms, {"image/png": details})  # type: ignore[no-untyped-call]


def build(loop_class: Callable[..., Loop]) -> tuple[ipywidgets.VBox, Picture]:
    look = {
        "continuous_update": False,
        "style": {"description_width": "9em"},
        "layout": {"width": "32em"},
    }
    steps = [(f"{float(step_ms):.4g}", step_ms) for step_ms in STEPS_MS]
    sliders = {
        "hz": ipywidgets.IntSlider(60, 20, 240, description="display rate (Hz)", **look),
        "step_ms": ipywidgets.SelectionSlider(
            options=steps, value=SIXTIETH_MS, description="step (ms)", **look
        ),
        "noise_ms": ipywidgets.IntSlider(1, 0, 8, description="jitter (ms)", **look),
        "jitter_ms": ipywidgets.IntSlider(0, 0, 8, description="tolerance (ms)", **look),
        "stall_ms": ipywidgets.IntSlider(100, 0, 1000, 50, description="stall (ms)", **look),
    }

    def draw() -> Picture:
        return _timeline(loop_class, **{name: slider.value for name, slider in sliders.items()})

    first = draw()
    image = ipywidgets.Image(value=first.png, width=WIDTH_PIXELS)
    for slider in sliders.values():
        slider.observe(lambda change: setattr(image, "value", draw().png), "value")
    return ipywidgets.VBox([*sliders.values(), image]), first


def _timeline(
    loop_class: Callable[..., Loop],
    hz: int,
    step_ms: Fraction,
    noise_ms: int,
    jitter_ms: int,
    stall_ms: int,
) -> Picture:
    frames_ms = noisy_frames(hz, 1, noise_ms)
    frames_ms[hz // 2] += stall_ms
    game = play(loop_class, frames_ms, step_ms=step_ms, jitter_ms=jitter_ms)
    counts = game.updates_per_frame[1:]
    title = (
        f"{game.updates} updates in {len(counts)} frames: "
        f"{counts.count(0)} with none, and at most {max(counts)} in one"
    )
    return charts.timeline(title, game, step_ms)
