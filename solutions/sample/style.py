"""The sample's measures, colours and lettering."""

from functools import lru_cache

import pygame

WIDTH, HEIGHT = 1120, 640
GROUND_Y = 410
MARGIN = 28

NIGHT = "#171330"
DIM = "#3a3266"
PALE = "#c3b9ec"
WHITE = "#fff8ee"
GOLD = "#ffd166"
MINT = "#5ff0c8"
RED = "#ff5d7d"


@lru_cache(maxsize=256)
def lettering(text: str, size: int, colour: str) -> pygame.Surface:
    return pygame.font.Font(None, size).render(text, True, colour)


def write(
    screen: pygame.Surface, text: str, size: int, colour: str, **place: tuple[int, int]
) -> pygame.Rect:
    """Write at a place such as `center=(x, y)`, and return the area taken."""
    image = lettering(text, size, colour)
    return screen.blit(image, image.get_rect(**place))
