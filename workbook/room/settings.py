"""What stays the same from one start of a room to the next, its two secrets included."""

import secrets
from dataclasses import dataclass, field

# With no vowels they spell no word, and none of them looks like a digit on a projector.
LETTERS = "bcdfghjkmnpqrstvwxz"
LETTERS_IN_A_HALF = 5


def new_code() -> str:
    """Short enough to type. At 5,000 guesses a second, trying them all takes 38 years."""
    return f"{_half_a_code()}-{_half_a_code()}"


def _half_a_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LETTERS_IN_A_HALF))


def new_secret() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Settings:
    code: str = field(default_factory=new_code)  # in the learners' address
    secret: str = field(default_factory=new_secret)  # in the board's
    host: str = "0.0.0.0"
    port: int = 8000
    url: str = ""
    is_closed: bool = False
    invited_to: str = ""
    invitations: int = 0  # how many there have been

    def has_the_code(self, typed: str) -> bool:
        letters = typed.lower().replace("-", "")
        return secrets.compare_digest(letters.encode(), self.code.replace("-", "").encode())

    def has_the_secret(self, typed: str) -> bool:
        return secrets.compare_digest(typed.encode(), self.secret.encode())
