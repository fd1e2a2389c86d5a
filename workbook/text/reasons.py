"""The lines of a report that say why the verdict is what it is."""

from collections import Counter
from collections.abc import Sequence

from workbook.judge.defaults import Default
from workbook.judge.grade import Grade
from workbook.judge.report import Report, Whose, whose
from workbook.run.results import first_failed
from workbook.text import causes
from workbook.text.calls import Line
from workbook.text.failures import Message, as_words
from workbook.text.grades import bugs_caught, extras_on_offer, flaw_line, flaw_message
from workbook.text.pieces import Either, Items, Mention, Piece, flattened
from workbook.text.remarks import doubt_about, remarks_at_green, remarks_before_a_red

PASSED_ON_ARRIVAL = "The code that you brought along passes this kata already."
NO_RULE_IS_TESTED = "No rule has a test of its own yet: ours try only the whole program."
NOT_YOURS = "{} what the solution gave, not your code."


def reason_lines(report: Report) -> list[Line]:
    return flattened(reason_pieces(report))


def reason_pieces(report: Report) -> Sequence[Piece]:
    match report.reason:
        case "all_pass":
            return _all_pass(report)
        case "own_tests_pass":
            return [_supplied_tests_left(report)]
        case "old_behaviour_holds":
            return ["That step was safe. Refactor until the new behaviour is easy to add."]
        case "partial":
            return [f"Only some of kata {report.kata.number}'s tests ran."]
        case "short_of_goal":
            return _progress(report)
        case "rejects_the_solution":
            return [_rejection(report)]
        case "no_test" | "no_red" if report.advice[0].action == "step_back":
            return [_ahead_of_the_tests(report)]
        case "no_test":
            return [f"Kata {report.kata.number} has no test of yours yet.", *_test_to_write(report)]
        case "no_red":
            return [*_no_red(report.grade), *_test_to_write(report)]
        case "sound_test_fails" if report.verdict == "red":
            return ["Red for the right reason: correct code passes it."]
        case "sound_test_fails":
            return ["Your test is right, but an error stops it before its assertion. Fix that."]
        case "supplied_asks_more":
            return ["Your own tests pass. This one of ours still fails.", *_failure(report)]
        case "failure" if report.small_green:
            return ["That is progress. The acceptance test may stay red while you build its parts."]
        case "failure":
            return _failure(report)


def whose_tests_pass(report: Report) -> list[str]:
    """Accounts for the total at green, if it is more than the tests that came with the katas."""
    tests = [outcome for outcome in (*report.outcomes, *report.hidden) if outcome.test]
    counts = Counter(whose(outcome) for outcome in tests if not outcome.skipped)
    if not counts["own"] or len(counts) == 1:
        return []
    were_hidden = report.test_first or bool(report.hidden)
    words: dict[Whose, str] = {
        "own": "of yours",
        "supplied": "of ours that were hidden" if were_hidden else "of ours",
        "earlier": "from earlier katas",
    }
    shares = [f"{counts[owner]} {words[owner]}" for owner in words if counts[owner]]
    return [f"Tests: {', '.join(shares)}."]


def _all_pass(report: Report) -> list[Piece]:
    lines: list[Piece] = []
    if report.grade:
        lines.append(_score(report.grade))
        lines += remarks_at_green(report.grade)
        lines += extras_on_offer(report.grade)
    if report.rests_on_pins_alone:
        lines.append(NO_RULE_IS_TESTED)
    if report.passed_on_arrival:
        lines += _whether_a_test_catches_the_starter(report)
    return lines


def _whether_a_test_catches_the_starter(report: Report) -> list[Piece]:
    caught = report.caught_starter
    if caught and caught.failure:
        return [
            f"Your test fails on the starter code, as it should: {as_words(caught.test)}",
            Message.of(caught.failure, "  "),
        ]
    if any(whose(outcome) == "own" for outcome in report.outcomes):
        return ["None of your tests fails on the starter code yet."]
    return [PASSED_ON_ARRIVAL]


def _supplied_tests_left(report: Report) -> str:
    supplied = [outcome for outcome in report.hidden if outcome.test]
    failing = sum(not outcome.passed for outcome in supplied)
    if report.regressed:
        return f"But that change broke {failing} of our {len(supplied)} tests."
    fail = "fails" if failing == 1 else "fail"
    return f"{failing} of our {len(supplied)} tests still {fail}."


def _rejection(report: Report) -> Piece:
    if report.grade and report.focus:
        mark = report.grade.mark_of(report.focus)
        if mark and mark.fails_later:
            return doubt_about(mark)
    if report.kata.gives_its_code:
        return "This test passed once and failed once, on the same code. Make it repeatable."
    if report.focus in report.outcomes:
        return _about_the_message(
            "This test of yours fails on the solution too. {} what your code gave."
        )
    if _passes_on_the_learners_code(report):
        return _about_the_message(
            f"This test of yours passes on your code, but fails on the solution. {NOT_YOURS}"
        )
    return _about_the_message(f"This test of yours fails on the solution too. {NOT_YOURS}")


def _about_the_message(sentence: str) -> Either:
    return Either([sentence.format("The E lines show")], [sentence.format("The message shows")])


def _passes_on_the_learners_code(report: Report) -> bool:
    """Whether the test in focus does."""
    assert report.focus
    test = (report.focus.file.path, report.focus.test)
    return any(
        outcome.passed and (outcome.file.path, outcome.test) == test for outcome in report.outcomes
    )


def _ahead_of_the_tests(report: Report) -> str:
    how_many = "our tests" if report.full_verdict == "green" else "more of our tests"
    return f"Your code passes {how_many} already."


def _no_red(grade: Grade | None) -> list[str]:
    assert grade  # the test-first route always has one
    if grade.on_starter == "amber":
        opening = "On the starter code, your tests crash. You need one whose assertion fails."
    elif not grade.passing_marks:
        opening = "No test of yours counts as a red yet. Write one that fails on the starter code."
    elif len(grade.marks) == 1:
        opening = "This test passes already, even on the starter code. Now write one that fails."
    else:
        opening = "Your tests pass already, even on the starter code. Now write one that fails."
    return [opening, *remarks_before_a_red(grade)]


def _test_to_write(report: Report) -> list[str]:
    """The last line is the brief's idea for a test."""
    idea = report.kata.brief_section("Write the test yourself")
    if report.passed_on_arrival:
        return [PASSED_ON_ARRIVAL, idea]
    return [idea]


def _failure(report: Report) -> list[Piece]:
    focus = report.focus
    if focus is None or not focus.test:
        return []
    if report.old_default:
        return [_old_default(report.old_default, focus.file.kata_number)]
    lines: list[Piece] = []
    if report.kata.is_graded and not focus.fatal:
        lines += _progress(report)
    elif report.grade:
        mark = report.grade.mark_of(focus)
        if mark and mark.rejects_correct_code:
            lines.append(doubt_about(mark))
    if focus.file.path in report.kata.pinning_tests:
        lines.append("That step changed the old behaviour.")
    if focus.file.earlier:
        which = "An earlier test" if focus.file.supplied else "An earlier test of your own"
        lines.append(f"{which}, from kata {focus.file.kata_number}, is broken.")
    for path in focus.file.altered:
        before, after = causes.ALTERED.split("{}")
        lines.append(Mention(before, path.name, after, path))
    if report.verdict == "amber":
        lines.append("The test never reached its assertion. Fix the error first.")
    return lines


def _old_default(default: Default, written_in: int) -> str:
    return (
        f"Your test from kata {written_in} relies on a default that has changed since. "
        f"Add {default.parameter}={default.value} to its {default.owner}(...)."
    )


def _progress(report: Report) -> list[Piece]:
    """How far a graded kata has come. With no failure to work on, it says what to take next."""
    lines: list[Piece] = []
    if report.hidden:
        lines.append(_hidden_tests_passed(report))
        if not report.focus:
            lines += _next_hidden_test(report)
    if report.grade:
        lines.append(_score(report.grade))
        if not report.focus:
            lines += _next_in_the_grade(report.grade)
    return lines


def _hidden_tests_passed(report: Report) -> str:
    passing = sum(outcome.passed for outcome in report.hidden)
    if report.kata.hidden_tests:
        return f"Your code passes {passing} of the {len(report.hidden)} hidden tests."
    # The kata rebuilds the finished loop, against the tests of the katas that led up to it.
    return f"Your loop passes {passing} of the course's {len(report.hidden)} tests."


def _next_hidden_test(report: Report) -> list[Piece]:
    failed = first_failed(report.hidden)
    if failed is None or failed.failure is None:
        return []
    lines: list[Piece]
    if report.kata.hidden_tests:
        lines = [f"Not yet true: {as_words(failed.test)}"]
    else:
        lines = [f"Next (from kata {failed.file.kata_number}): {as_words(failed.test)}"]
    if failed.failure.verdict == "amber":
        lines.append(Message.of(failed.failure))
    return [Items(lines)]


def _next_in_the_grade(grade: Grade) -> list[Piece]:
    if grade.flaws:
        flaw = grade.flaws[0]
        count = f"Tests to repair: {len(grade.flaws)}."
        return [count, Items([f"Next: {flaw_line(flaw)}"]), *flaw_message(flaw)]
    if grade.left_to_catch:
        return [Items([f"Next to catch: {grade.left_to_catch[0].about}"])]
    return []


def _score(grade: Grade) -> str:
    return f"Your tests catch {bugs_caught(grade)} bugs."
