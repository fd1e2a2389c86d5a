"""A learner's row of the board, from the store."""

from collections.abc import Iterable
from dataclasses import replace

from workbook.learner.review import without_green_at
from workbook.room.rows import Latest, Row
from workbook.room.store import Count, Member, RoomStore

MOST_LIGHTS = 80
MESSAGE_LINES = 4
LINE_CHARACTERS = 200


def row_of(store: RoomStore, learner: int, version: int) -> Row:
    member = store.member(learner)
    counts = store.counts(learner)
    figures = {kata: count.figures for kata, count in counts.items() if count.figures}
    return Row(
        member.id,
        member.name,
        member.joined_at,
        _latest(store, member),
        store.lights(learner, MOST_LIGHTS),
        frozenset(kata for kata, of_a_kata in figures.items() if of_a_kata.done),
        _cycles(counts.values()),
        member.hand_since,
        bool(member.has_left),
        version,
    )


def _cycles(counts: Iterable[Count]) -> int | None:
    total = 0
    for count in counts:
        if count.figures is None and not count.is_up_to_date:
            continue  # its first run has only just come
        if count.figures is None or count.figures.test_first_cycles is None:
            return None
        total += count.figures.test_first_cycles
    return total


def _latest(store: RoomStore, member: Member) -> Latest | None:
    last = store.last_run(member.id, member.kata)
    if last is None:
        return None
    run = replace(last.run, at=member.active_at)  # it may have been repeated since
    return Latest(
        run.kata,
        run.at,
        run.is_green,
        without_green_at(run, last.run, last.seconds_without_green),
        run.test[:LINE_CHARACTERS],
        [line[:LINE_CHARACTERS] for line in run.message[:MESSAGE_LINES]],
        has_given_code=bool(run.files) and run.has_given_code,
        is_own_test=bool(run.findings and run.findings.own_failed),
    )
