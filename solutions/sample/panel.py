"""Paints the words and figures: score, rates, message, the strip of updates, and the keys."""

import pygame

from solutions.sample.meter import Meter
from solutions.sample.rules import Phase, World
from solutions.sample.status import Status
from solutions.sample.style import (
    DIM,
    GOLD,
    MARGIN,
    MINT,
    NIGHT,
    PALE,
    RED,
    WHITE,
    WIDTH,
    lettering,
    write,
)

STRIP_X, STRIP_Y = 184, 524
BLOCK = 19
MAX_BLOCKS = 3


def paint(screen: pygame.Surface, world: World, meter: Meter, status: Status) -> None:
    score = write(screen, str(world.score), 96, WHITE, topleft=(MARGIN, 22))
    write(screen, f"best {world.best}", 36, PALE, midleft=(score.right + 18, 62))
    paint_rates(screen, meter)
    write(screen, message(world, status), 52, WHITE, center=(WIDTH // 2, 160))
    paint_strip(screen, meter)
    paint_keys(screen, status)


def message(world: World, status: Status) -> str:
    if status.stalling:
        return "Stalling..."
    if status.notice:
        return status.notice
    if status.paused:
        return "Paused"
    if world.phase is Phase.CRASHED:
        return "Crash!"
    return "Space to jump, and again to go higher" if world.phase is Phase.WAITING else ""


def paint_rates(screen: pygame.Surface, meter: Meter) -> None:
    updates, draws = meter.per_second or ("-", "-")
    for y, rate, label, colour in ((40, updates, "updates/s", MINT), (86, draws, "draws/s", GOLD)):
        write(screen, str(rate), 60, colour, midright=(WIDTH - 160, y))
        write(screen, label, 36, WHITE, midleft=(WIDTH - 148, y + 2))


def paint_strip(screen: pygame.Surface, meter: Meter) -> None:
    write(screen, "updates in", 32, PALE, bottomleft=(MARGIN, STRIP_Y - 26))
    write(screen, "each frame", 32, PALE, bottomleft=(MARGIN, STRIP_Y + 2))
    for frame, updates in enumerate(meter.recent_updates):
        x = STRIP_X + frame * BLOCK
        colour = MINT if updates == 1 else GOLD if updates <= MAX_BLOCKS else RED
        screen.fill(PALE, (x, STRIP_Y, BLOCK - 4, 3))
        for block in range(1, min(updates, MAX_BLOCKS) + 1):
            screen.fill(colour, (x, STRIP_Y - block * BLOCK, BLOCK - 4, BLOCK - 4))
    # Only the tallest bar gets its number, since the numbers of neighbours would overlap.
    most, frame = max(((n, i) for i, n in enumerate(meter.recent_updates)), default=(0, 0))
    if most > MAX_BLOCKS:
        image = lettering(str(most), 36, RED)
        place = image.get_rect(
            midbottom=(STRIP_X + frame * BLOCK + 7, STRIP_Y - MAX_BLOCKS * BLOCK)
        )
        screen.blit(image, place.clamp(screen.get_rect()))


def paint_keys(screen: pygame.Surface, status: Status) -> None:
    top_row = [
        ("Space", "jump", False),
        ("1", "30 Hz", status.hz == 30),
        ("2", "60 Hz", status.hz == 60),
        ("3", "144 Hz", status.hz == 144),
        ("T", "stall", status.stalling),
    ]
    bottom_row = [
        ("Esc", "quit", False),
        ("P", "pause", status.paused),
        ("S", "slow motion", status.slow),
        ("I", "interpolation", status.interpolating),
    ]
    for y, row in ((548, top_row), (594, bottom_row)):
        for column, (key, label, lit) in enumerate(row):
            cap = pygame.Rect(MARGIN + column * 226, y, 36 if column else 84, 36)
            pygame.draw.rect(screen, MINT if lit else DIM, cap, border_radius=8)
            write(screen, key, 32, NIGHT if lit else WHITE, center=(cap.centerx, cap.centery + 1))
            write(screen, label, 34, MINT if lit else WHITE, midleft=(cap.right + 12, y + 19))
