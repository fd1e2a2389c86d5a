"""The notebooks' charts. Series differ in shape as well as in colour."""

from collections.abc import Collection, Iterable, Mapping
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, MultipleLocator

from katas.doubles import Milliseconds, SpyGame
from notebooks.picture import Picture
from notebooks.simulation import Point, game_time

# From Okabe and Ito's palette, which stays distinct to colour-blind readers.
ORANGE, BLUE, GREEN, BLACK, GREY = "#d55e00", "#0072b2", "#009e73", "#222222", "#777777"
STYLES = [(ORANGE, "o", "--"), (BLUE, "s", "-"), (GREEN, "^", "-."), (BLACK, "x", ":")]
MOST_MARKERS = 40
MARKER_GAP = 0.06  # on a longer line, as a share of the diagonal of the chart


def lines(
    title: str,
    series: Mapping[str, Iterable[Point]],
    x_label: str,
    y_label: str,
    *,
    level: tuple[str, float] | None = None,
    stairs: bool = False,
    ideal: tuple[str, Iterable[Point]] | None = None,
) -> Picture:
    """One line for each series. `level` and `ideal` are named guides; `stairs` hold each value."""
    figure, [axes] = _panels(1, height_inches=3.6)
    for (label, points), (colour, marker, dashes) in zip(series.items(), cycle(STYLES)):
        x, y = _columns(points)
        axes.plot(
            x,
            y,
            label=label,
            color=colour,
            linestyle=dashes,
            marker=marker,
            drawstyle="steps-post" if stairs else "default",
            markersize=8 if marker == "o" else 4.5,  # so that a circle shows around a square
            markerfacecolor="none",
            markevery=1 if len(x) <= MOST_MARKERS else MARKER_GAP,
        )
    if ideal:
        axes.plot(*_columns(ideal[1]), label=ideal[0], color="#cccccc", linewidth=4, zorder=0)
    if level:
        axes.axhline(level[1], label=level[0], color=GREY, linewidth=1, zorder=1)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.locator_params(integer=True, steps=[1, 2, 5, 10])
    _legend(figure)
    return Picture.of(figure, title)


def sawtooth(title: str, game: SpyGame, step_ms: Milliseconds) -> Picture:
    """The lag, rising with the clock and falling by one step with each update."""
    figure, [axes] = _panels(1, height_inches=3.6)
    outline: list[Point] = []
    updates: list[Point] = []
    for (now_ms, game_ms), count in zip(
        game_time(game, step_ms), game.updates_per_frame, strict=True
    ):
        lags_ms = [now_ms - game_ms + due * step_ms for due in range(count, -1, -1)]
        outline += [(now_ms, lag_ms) for lag_ms in lags_ms]
        updates += [(now_ms, lag_ms) for lag_ms in lags_ms[1:]]
    axes.plot(*_columns(outline), color=BLUE, label="lag")
    axes.plot(*_columns(updates), "v", color=ORANGE, markersize=8, label="after an update")
    axes.axhline(float(step_ms), color=GREY, linestyle="--", label="one step")
    axes.set(xlabel="real time (ms)", ylabel="lag (ms)")
    _number_the_frames(axes, game)
    _legend(figure)
    return Picture.of(figure, title)


def two_clocks(title: str, game: SpyGame, step_ms: Milliseconds) -> Picture:
    """Real time as a line, game time as stairs beneath it, and the lag between them."""
    figure, [axes] = _panels(1, height_inches=3.9)
    real_ms: list[float] = []
    game_ms: list[float] = []
    for now_ms, played_ms in zip(*_columns(game_time(game, step_ms)), strict=True):
        real_ms += [now_ms, now_ms]
        game_ms += [game_ms[-1] if game_ms else 0, played_ms]
    axes.plot(real_ms, real_ms, "--", color=BLACK, label="real time")
    axes.plot(real_ms, game_ms, color=BLUE, linewidth=2, label="game time")
    axes.fill_between(real_ms, game_ms, real_ms, color="#ffd98a", label="lag")
    axes.set(xlabel="real time (ms)", ylabel="time on each clock (ms)")
    axes.yaxis.set_major_locator(MultipleLocator(float(step_ms)))
    _number_the_frames(axes, game)
    _legend(figure)
    return Picture.of(figure, title)


def calls(title: str, game: SpyGame) -> Picture:
    """Every call that the loop made, in order, with a band for each frame."""
    figure, [axes] = _panels(1, height_inches=2.9)
    rows = ["draw", "update", "read", "poll"]
    axes.plot([rows.index(call) for call in game.calls], color=GREY, linewidth=0.8)
    for row, (colour, marker, _) in enumerate(STYLES):
        places = [place for place, call in enumerate(game.calls) if call == rows[row]]
        axes.plot(places, [row] * len(places), marker, color=colour, markersize=8)
    left = -0.5
    for number, frame in enumerate(game.frames):
        right = left + len(frame.calls)
        axes.axvspan(left, right, color="white" if number % 2 else "#eeeeee", zorder=0)
        label = f"frame {number}\nat {round(frame.started_ms)} ms"
        axes.text((left + right) / 2, 3.4, label, horizontalalignment="center", fontsize=9)
        left = right
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlabel="calls, from first to last", xticks=[], xlim=(-0.5, left), ylim=(-0.4, 4.3))
    axes.set_ylabel("kind of call")
    return Picture.of(figure, title)


def presses(title: str, game: SpyGame, pressed_in_frames: Collection[int]) -> Picture:
    """The updates of each frame in a pile, with those that saw a press as stars."""
    figure, [axes] = _panels(1, height_inches=2.9)
    piles = [
        ((number, height), state)
        for number, states in enumerate(game.states_per_frame)
        for height, state in enumerate(states, start=1)
    ]
    plain = _columns(place for place, state in piles if not state)
    jumps = _columns(place for place, state in piles if state)
    pressed = _columns((number, 0) for number in pressed_in_frames)
    axes.plot(*pressed, "^", color=BLACK, markersize=10, label="the poll found a press")
    axes.plot(*plain, "o", color=BLUE, markersize=9, markerfacecolor="none", label="an update")
    axes.plot(*jumps, "*", color=ORANGE, markersize=16, label="an update that jumps")
    most = max(game.updates_per_frame)
    axes.set_yticks(range(most + 1), ["poll", *(f"update {n}" for n in range(1, most + 1))])
    axes.set(xlabel="frame number", xticks=range(game.draws), ylim=(-0.5, most + 0.5))
    axes.set_ylabel("within the frame")
    _legend(figure)
    return Picture.of(figure, title)


def updates_per_frame(title: str, games: Mapping[str, SpyGame]) -> Picture:
    """One strip for each game."""
    figure, panels = _panels(len(games), height_inches=0.8 + 1.4 * len(games))
    most = max(max(game.updates_per_frame) for game in games.values())
    for axes, (label, game) in zip(panels, games.items(), strict=True):
        _strip(axes, game, most)
        axes.set_title(label, loc="left", fontsize=10)
    panels[-1].set_xlabel("real time (ms)")
    return Picture.of(figure, title)


def timeline(title: str, game: SpyGame, step_ms: Milliseconds) -> Picture:
    """The updates of each frame, above how far the game is behind the clock when it draws."""
    figure, [top, bottom] = _panels(2, height_inches=3.8)
    _strip(top, game, max(game.updates_per_frame))
    behind = [(now_ms, now_ms - game_ms) for now_ms, game_ms in game_time(game, step_ms)]
    bottom.plot(*_columns(behind), ".-", color=ORANGE, linewidth=0.8)
    bottom.set(xlabel="real time (ms)", ylabel="game behind\nthe clock (ms)")
    return Picture.of(figure, title)


def _number_the_frames(axes: Axes, game: SpyGame) -> None:
    starts_ms = [float(frame.started_ms) for frame in game.frames]
    top = axes.secondary_xaxis("top")
    top.set_xticks(starts_ms, [str(number) for number in range(len(starts_ms))])
    top.set_xlabel("the frame that begins here")
    axes.vlines(starts_ms, 0, 1, transform=axes.get_xaxis_transform(), color="#dddddd", zorder=0)


def _strip(axes: Axes, game: SpyGame, most: int) -> None:
    starts_ms = [float(frame.started_ms) for frame in game.frames[1:]]
    counts = game.updates_per_frame[1:]
    axes.vlines(starts_ms, 0, counts, color=BLUE, linewidth=1)
    axes.plot(starts_ms, counts, "o", color=BLUE, markersize=3.5)
    axes.set(ylabel="updates\nin the frame", ylim=(-0.12 * most, 1.15 * most))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))


def _panels(count: int, height_inches: float) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(8, height_inches), dpi=150, layout="constrained")
    panels = list(figure.subplots(count, sharex=True, squeeze=False).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _legend(figure: Figure) -> None:
    figure.legend(loc="outside lower center", ncols=5, frameon=False, handlelength=3)


def _columns(points: Iterable[Point]) -> tuple[list[float], list[float]]:
    pairs = list(points)
    return [float(x) for x, _ in pairs], [float(y) for _, y in pairs]
