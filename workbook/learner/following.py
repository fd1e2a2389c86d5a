"""Follows a kata's runs one by one, and sees where a step ends."""

from workbook.learner.events import Event
from workbook.learner.failing_tests import FailingTest
from workbook.learner.findings import Findings, function_of
from workbook.learner.history import Run, is_code
from workbook.learner.old_runs import findings_of
from workbook.learner.versions import Meaning, Version

Ended = tuple[Event, str]  # what happened, and to which test


class Follower:
    """Is shown one run after another, and remembers what it takes to name the next step."""

    def __init__(self) -> None:
        self._previous: Version | None = None  # the last run that got as far as a test
        # The learner's tests:
        self._failing: list[FailingTest] = []
        self._seen_passing: set[Meaning] = set()
        self._most_passing = 0
        # Ours, since the learner last got new code:
        self._furthest: tuple[int, Version] | None = None  # how many passed, and on which code
        self._all_ours_have_passed = False
        # The last green, and what has happened since:
        self._green: Version | None = None
        self._has_been_red = False
        self._got_new_code = False

    def follow(self, now: Version) -> list[Ended]:
        """The steps that this run ends. That is seldom more than one."""
        run = now.run
        if not run.files:  # they were too big to keep, so what changed is not known
            return []
        found = findings_of(now)
        is_green = self._is_green(run, found)
        candidates: list[Ended | None] = []
        if is_green and self._is_undone(now):
            candidates = [("undone", "")]
        elif self._is_new_code(now, found):
            self._start_afresh(now)
        elif self._previous is None:
            candidates = [_at_the_first_run(run, found)]
        else:
            candidates = self._after(self._previous, now, found, is_green=is_green)
        ended = [step for step in candidates if step]

        self._remember_the_own_tests(now, found)
        self._remember_ours(now, found)
        self._remember_the_green(now, is_green=is_green, ended_a_step=bool(ended))
        if run.test or not run.message:
            self._previous = now
        return ended

    def _after(
        self, previous: Version, now: Version, found: Findings, *, is_green: bool
    ) -> list[Ended | None]:
        end_of_a_failure = self._end_of_a_failure(now, found)
        if end_of_a_failure:
            return [end_of_a_failure]
        new_test = self._new_passing_test(now, found, previous)
        if self._more_of_ours_pass(now, found):
            if previous.run.message:  # the learner had a failure on the screen to work on
                return [("code_passed_ours", ""), new_test]
            return [new_test or ("code_came_first", "")]
        if new_test:
            return [new_test]
        return [self._refactoring(now)] if is_green else []

    def _is_green(self, run: Run, found: Findings) -> bool:
        """Whether the learner has no failure to work on. Hidden tests of ours may still fail."""
        if run.is_green or found.ending == "all_pass":
            return True
        if run.message or self._all_ours_have_passed:
            return False
        return found.all_own_pass and bool(found.own_passed)

    def _is_undone(self, now: Version) -> bool:
        return self._has_been_red and self._green is not None and now.has_the_files_of(self._green)

    def _is_new_code(self, now: Version, found: Findings) -> bool:
        """Whether a reset or a carry has just replaced the code."""
        if self._previous is None:
            return False
        given_code = [name for name in found.given if is_code(name)]
        return not now.has_the_same(given_code, self._previous)

    def _start_afresh(self, now: Version) -> None:
        if self._green and self._green.tests != now.tests:  # the learner does it all again
            self._green = None
        self._failing = []
        self._furthest = None
        self._all_ours_have_passed = False
        self._got_new_code = True

    def _end_of_a_failure(self, now: Version, found: Findings) -> Ended | None:
        has_more_tests = len(found.own_passed) > self._most_passing
        for failing in reversed(self._failing):
            if not failing.is_over(now, found):
                continue
            event = failing.why_it_is_over(now, has_more_tests=has_more_tests)
            if event:
                return event, failing.name_in(now) or failing.name
        return None

    def _new_passing_test(self, now: Version, found: Findings, previous: Version) -> Ended | None:
        if now.run.outer_red:  # older tests wait behind the red one, and so are not counted
            has_more_tests = len(now.tests) > len(previous.tests)
        else:
            has_more_tests = len(found.own_passed) > self._most_passing
        if not has_more_tests:  # a test was renamed or tidied, at most
            return None
        for test in reversed(found.own_passed):
            name = function_of(test)
            if now.tests.get(name) in self._seen_passing or not found.passes(name):
                continue
            if now.has_the_code_of(previous):
                return "passed_at_once", name
            return "came_with_its_code", name
        return None

    def _more_of_ours_pass(self, now: Version, found: Findings) -> bool:
        if self._all_ours_have_passed or not found.all_own_pass:
            return False
        if self._furthest is None:  # none has been seen to fail, but every starter fails one
            return found.ending == "all_pass" and not now.run.has_given_code
        most_passed, before = self._furthest
        more_pass = found.ending == "all_pass" or found.ours_passed > most_passed
        return more_pass and not now.has_the_code_of(before)

    def _refactoring(self, now: Version) -> Ended | None:
        if self._green is None or self._got_new_code or now.has_the_files_of(self._green):
            return None
        if self._has_been_red and now.run.findings is None:  # the red may have been a reset
            return "too_little_stored", ""
        return "stayed_green", ""

    def _remember_the_own_tests(self, now: Version, found: Findings) -> None:
        if found.ending == "before_own":
            return
        self._failing = [test for test in self._failing if not test.is_over(now, found)]
        self._seen_passing &= set(now.tests.values())
        for test in found.own_passed:
            name = function_of(test)
            if name in now.tests and found.passes(name):
                self._seen_passing.add(now.tests[name])
        if found.all_own_pass:
            self._most_passing = len(found.own_passed)
        else:
            self._most_passing = max(self._most_passing, len(found.own_passed))
            self._remember_the_failure(now, found)

    def _remember_the_failure(self, now: Version, found: Findings) -> None:
        name = function_of(found.own_failed)
        case = found.own_failed.removeprefix(name)
        failing = FailingTest(name, case, now.tests.get(name), found.ending, now)
        others = []
        for earlier in self._failing:
            present_name = earlier.name_in(now)
            if present_name == name and failing.ending == "own_error":
                failing = earlier  # an error on the way does not take away the red that was seen
            elif present_name not in (name, None):
                others.append(earlier)
        self._failing = others
        if failing.meaning not in self._seen_passing:
            self._failing.append(failing)

    def _remember_ours(self, now: Version, found: Findings) -> None:
        if found.ending == "all_pass":
            self._all_ours_have_passed = True
        if found.ending != "ours":
            return
        if self._furthest is None or found.ours_passed > self._furthest[0]:
            self._furthest = found.ours_passed, now

    def _remember_the_green(self, now: Version, *, is_green: bool, ended_a_step: bool) -> None:
        self._has_been_red = not is_green
        if is_green:
            self._green = now
            self._got_new_code = False
        elif ended_a_step:
            self._green = None


def _at_the_first_run(run: Run, found: Findings) -> Ended | None:
    """The learner may have worked before it, and then the order of test and code is not known."""
    has_passing_tests = bool(found.own_passed) and not _has_given_tests(run, found)
    if run.has_given_code:
        return ("passed_at_once", function_of(found.own_passed[-1])) if has_passing_tests else None
    if has_passing_tests:
        return "before_the_first_run", ""
    if found.ending != "all_pass":
        return None
    if run.findings is None:  # the code may have been carried in
        return "too_little_stored", ""
    if run.tip == "code_first":
        return "code_came_first", ""
    return "code_passed_ours", ""


def _has_given_tests(run: Run, found: Findings) -> bool:
    return all(name in found.given for name in run.files if not is_code(name))
