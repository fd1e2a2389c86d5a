"""Paints the world: sky, hills, obstacles and the runner."""

from functools import cache
from math import sin
from random import Random

import pygame

from solutions.sample.rules import RUNNER_SIZE, Phase, Pose, World
from solutions.sample.style import DIM, GOLD, GROUND_Y, HEIGHT, MINT, NIGHT, PALE, RED, WHITE, WIDTH

RUNNER_X = 220
SLEEPER_SPACING = 140  # wide, or at 30 Hz the ground would seem to run backwards


def paint(screen: pygame.Surface, world: World, pose: Pose) -> None:
    screen.blit(sky())
    paint_hills(screen, pose.distance * 0.1, height=105, colour="#8a4585")
    paint_hills(screen, pose.distance * 0.3 + 900, height=55, colour="#4d2c6b")
    paint_ground(screen, pose.distance)
    for obstacle in world.obstacles:
        left = round(RUNNER_X + obstacle.left - pose.distance)
        area = pygame.Rect(left, GROUND_Y - obstacle.height, obstacle.width, obstacle.height)
        pygame.draw.rect(screen, NIGHT, area.inflate(8, 4).move(0, -2), 0, 0, 12, 12)
        pygame.draw.rect(screen, GOLD, area, 0, 0, 8, 8)
        for y in range(area.top + 14, area.bottom - 8, 22):
            screen.fill("#e8933f", (left, y, area.width, 8))
    colour = RED if world.phase is Phase.CRASHED else MINT
    image = pygame.transform.rotate(runner(colour), -pose.turn_degrees)
    image = pygame.transform.smoothscale_by(image, 0.5)
    centre = (RUNNER_X + RUNNER_SIZE / 2, GROUND_Y - pose.height - RUNNER_SIZE / 2)
    screen.blit(image, image.get_rect(center=centre))


def paint_hills(screen: pygame.Surface, scroll: float, height: int, colour: str) -> None:
    ridge = [
        (x, GROUND_Y - height - 32 * sin((x + scroll) / 150) - 14 * sin((x + scroll) / 61))
        for x in range(0, WIDTH + 1, 14)
    ]
    pygame.draw.polygon(screen, colour, [*ridge, (WIDTH, GROUND_Y), (0, GROUND_Y)])
    pygame.draw.aalines(screen, colour, False, ridge)


def paint_ground(screen: pygame.Surface, distance: float) -> None:
    screen.fill(NIGHT, (0, GROUND_Y, WIDTH, HEIGHT - GROUND_Y))
    screen.fill(DIM, (0, GROUND_Y, WIDTH, 20))
    for x in range(-round(distance % SLEEPER_SPACING), WIDTH, SLEEPER_SPACING):
        pygame.draw.rect(screen, PALE, (x, GROUND_Y + 7, 50, 6), border_radius=3)


@cache
def sky() -> pygame.Surface:
    image = pygame.Surface((WIDTH, GROUND_Y))
    for y in range(GROUND_Y):
        image.fill(pygame.Color("#231a52").lerp("#ff7f78", (y / GROUND_Y) ** 1.8), (0, y, WIDTH, 1))
    random = Random(4)
    for _ in range(50):
        pygame.draw.circle(image, PALE, (random.randrange(WIDTH), random.randrange(190)), 1)
    pygame.draw.aacircle(image, "#ffdfae", (820, 295), 78)
    return image


@cache
def runner(colour: str) -> pygame.Surface:
    """At twice its size, so that scaling it down smooths its edges."""
    image = pygame.Surface((2 * RUNNER_SIZE, 2 * RUNNER_SIZE), pygame.SRCALPHA)
    pygame.draw.rect(image, colour, image.get_rect(), border_radius=24)
    for x in (42, 74):
        pygame.draw.circle(image, WHITE, (x, 36), 14)
        pygame.draw.circle(image, NIGHT, (x + 4, 36), 8)
    pygame.draw.rect(image, NIGHT, (48, 64, 26, 7), border_radius=3)
    return image
