"""Makes the sample's keys work on a keyboard layout that lacks them, such as the Russian one."""

import pygame

# By where the key is on a US keyboard.
KEYS_BY_PLACE = {
    pygame.KSCAN_1: pygame.K_1,
    pygame.KSCAN_2: pygame.K_2,
    pygame.KSCAN_3: pygame.K_3,
    pygame.KSCAN_I: pygame.K_i,
    pygame.KSCAN_P: pygame.K_p,
    pygame.KSCAN_S: pygame.K_s,
    pygame.KSCAN_T: pygame.K_t,
}


def translate_waiting_keys() -> None:
    """A key that gives a Latin letter keeps it, so that P is still P on a Dvorak keyboard."""
    for event in pygame.event.get((pygame.KEYDOWN, pygame.KEYUP)):
        if not pygame.K_a <= event.key <= pygame.K_z:
            event.key = KEYS_BY_PLACE.get(getattr(event, "scancode", 0), event.key)
        pygame.event.post(event)
