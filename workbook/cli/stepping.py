"""`kata review`: one run at a time in a terminal, and all of them otherwise."""

from workbook.cli.session import Session, is_a_terminal
from workbook.text import reviews
from workbook.text.blocks import Lines
from workbook.text.reviews import KataReview

BACK = ("b", "left", "up")
QUIT = ("q", "c-d")
NEXT = ("enter", "right", "down")  # and any letter


def step_through(session: Session, review: KataReview) -> None:
    interactive = is_a_terminal()
    summary = review.summary()
    if interactive and review.runs:
        session.show([*summary, Lines([""])])
    index = 0
    while index < len(review.runs):
        session.show([Lines([*review.run_lines(index), ""], reviews.STYLES)])
        key = _next_key() if interactive else ""
        if key in QUIT:
            break
        if key in BACK:
            index = max(0, index - 1)
        else:
            index += 1
    session.show(summary)


def _next_key() -> str:
    """click.getchar would lose a key that is pressed just after the prompt has appeared."""
    from prompt_toolkit import PromptSession  # slow to import, and most commands need none
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

    def pressed(event: KeyPressEvent) -> None:
        event.app.exit(result=event.key_sequence[0].key)

    bindings = KeyBindings()
    for key in (*BACK, *QUIT, *NEXT):
        bindings.add(key)(pressed)
    bindings.add("<any>")(pressed)
    prompt: PromptSession[str] = PromptSession(key_bindings=bindings, erase_when_done=True)
    try:
        return prompt.prompt([("ansicyan", reviews.STEPPING)])
    except EOFError:  # the terminal has been closed
        return QUIT[0]
