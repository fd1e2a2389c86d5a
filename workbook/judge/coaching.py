"""Decides when a learner on the test-first route gets a tip. Each is given once.

It looks only at what the latest runs found, and parses no code, so that a save stays quick.
"""

from collections.abc import Sequence

from workbook.learner.findings import Findings, function_of
from workbook.learner.history import Run, Tip


def tip_for(run: Run, earlier: Sequence[Run], *, failing: Sequence[str]) -> Tip | None:
    """`failing` names all the learner's tests that fail in this run."""
    if earlier and run.repeats(earlier[-1]):  # the same screen is shown again
        return earlier[-1].tip
    tip: Tip | None = None
    if _fix_came_first(run, earlier):
        tip = "code_first"
    elif len(_new_tests(failing, earlier)) > 1:
        tip = "one_at_a_time"
    if any(before.tip == tip for before in earlier):
        return None
    return tip


def _fix_came_first(run: Run, earlier: Sequence[Run]) -> bool:
    """Whether more of our tests pass, though no test of the learner's was failing."""
    found = run.findings
    if found is None or not found.all_own_pass or run.has_given_code:
        return False
    before = findings_since_the_code_was_given(earlier)
    if not before:  # the fix came before the first run, so only a kata with no test can tell
        return found.ending == "all_pass" and not found.own_passed and run.verdict != "green"
    if not before[-1].all_own_pass:
        return False
    return found.ours_passed > max(findings.ours_passed for findings in before)


def findings_since_the_code_was_given(runs: Sequence[Run]) -> list[Findings]:
    """Those of runs that got as far as the learner's tests, oldest first."""
    findings: list[Findings] = []
    for run in runs:
        if run.findings is None or run.has_given_code:
            findings = []
        if run.findings and run.findings.ending != "before_own":
            findings.append(run.findings)
    return findings


def _new_tests(failing: Sequence[str], earlier: Sequence[Run]) -> set[str]:
    new = {function_of(test) for test in failing}
    for run in earlier:
        if run.findings:
            new -= {function_of(test) for test in run.findings.own_passed}
    return new
