"""Decides how two workers share a run, where that is quicker and changes no outcome."""

from itertools import accumulate, takewhile

from workbook.run.results import Suite

FEWEST_FILES_FOR_A_WORKER = 4
FEWEST_TRIALS_FOR_A_WORKER = 8
FEWEST_PROGRAMS_FOR_A_WORKER = 2


def shares(suites: list[Suite], ready_workers: int) -> list[list[Suite]]:
    """The suites for each worker. Only a program's tests are worth the wait for one to start."""
    half = len(suites) // 2
    if suites[0].is_a_program and half >= FEWEST_PROGRAMS_FOR_A_WORKER:
        return [suites[:half], suites[half:]]
    middle = _middle_suite(suites)
    second_share = suites[middle:]
    if ready_workers < 2 or len(second_share) < FEWEST_TRIALS_FOR_A_WORKER:
        return [suites]
    if all(suite.options.touches_no_file for suite in second_share):
        return [suites[:middle], second_share]
    return [suites]


def is_worth_halving(suite: Suite) -> bool:
    """A late kata has so many earlier tests that one worker would keep the learner waiting."""
    if suite.experiment:  # it has one closing outcome, for all its files
        return False
    return suite.options.to_first_failure and middle_file(suite) >= FEWEST_FILES_FOR_A_WORKER


def middle_file(suite: Suite) -> int:
    """How many files go in the first half.

    Only supplied files may, since a learner's test could leave something for a later one to see.
    """
    supplied = list(takewhile(lambda file: file.supplied, suite.files))
    return min(len(supplied), len(suite.files) // 2)


def _middle_suite(suites: list[Suite]) -> int:
    """How many suites it takes to make up half of the files."""
    files_so_far = list(accumulate(len(suite.files) for suite in suites))
    half = files_so_far[-1] / 2
    short_of_half = [count for count in files_so_far if count < half]
    return len(short_of_half) + 1
