"""The few words of a starter that differ between a terminal's workbook and the site's."""

IN_A_TERMINAL = "`kata grade`"
IN_THE_PAGE = "the Grade button"


def for_the_page(text: str) -> str:
    return text.replace(IN_A_TERMINAL, IN_THE_PAGE)


def are_alike(text: str, other: str) -> bool:
    """Whether only those words differ, as when a run was made on the other side."""
    return for_the_page(text) == for_the_page(other)
