"""Makes docs/images/frames.png from a run of kata 7's loop: python -m scripts.picture_frames"""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from katas.doubles import FakeTimer, NullInputs, SpyGame
from solutions.k07_carry_leftover_lag.game_loop import GameLoop

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "frames.png"
FRAMES_MS, STEP_MS = (40, 7, 22), 16
ROW_GAP = 0.85
INK, FRAME, STEP, LEFT_OVER = "#1d2733", "#e4e8ee", "#9ccbf0", "#ffd98a"


def box(axes: Axes, start_ms: float, length_ms: float, row: float, colour: str, text: str) -> None:
    axes.add_patch(Rectangle((start_ms, row - 0.3), length_ms, 0.6, fc=colour, ec=INK))
    axes.text(start_ms + length_ms / 2, row, text, ha="center", va="center", color=INK)


def draw(axes: Axes, updates_per_frame: list[int]) -> None:
    axes.text(-1, 0, "The clock moves\nwhile a frame draws", ha="right", va="center", color=INK)
    now_ms = paid_ms = 0
    for number, length_ms in enumerate(FRAMES_MS, 1):
        box(axes, now_ms, length_ms, 0, FRAME, f"frame {number - 1}\n{length_ms} ms")
        now_ms += length_ms
        row, updates = ROW_GAP * number, updates_per_frame[number]
        label = f"Frame {number} finds\n{now_ms - paid_ms} ms of lag"
        axes.text(-1, row, label, ha="right", va="center", color=INK)
        for _ in range(updates):
            box(axes, paid_ms, STEP_MS, row, STEP, f"one step, {STEP_MS} ms:\nan update")
            paid_ms += STEP_MS
        box(axes, paid_ms, now_ms - paid_ms, row, LEFT_OVER, f"{now_ms - paid_ms} ms\nleft")
        axes.plot([now_ms, now_ms], [0.3, row - 0.3], ":", color=INK)
        outcome = f"{updates or 'no'} update{'s' * (updates > 1)},\nthen a draw"
        axes.text(sum(FRAMES_MS) + 1.5, row, outcome, va="center", color=INK, weight="bold")
    axes.set(xlim=(-17, sum(FRAMES_MS) + 13), ylim=(row + 0.45, -0.45))
    axes.axis("off")


def main() -> None:
    timer = FakeTimer()
    game = SpyGame(timer, FRAMES_MS)
    GameLoop(game, NullInputs(), timer, STEP_MS).run()  # type: ignore[arg-type]
    figure = Figure(figsize=(9.6, 3), dpi=150)
    draw(figure.add_axes((0, 0, 1, 1)), game.updates_per_frame)
    figure.savefig(PICTURE)


if __name__ == "__main__":
    main()
