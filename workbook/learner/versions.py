"""What the files of a run mean, so that two runs can be compared: which code, and which tests.

Layout, comments and debugging calls make no difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from workbook.learner.history import Run, is_code
from workbook.learner.outlines import Code, Outline

CONFTEST = "conftest.py"

# What a test does: its body, and the helpers and fixtures that it uses, but not its name.
Meaning = frozenset[bytes]


class Version:
    """The learner's files at one run."""

    def __init__(self, run: Run, earlier: "Version | None" = None) -> None:
        """What has not changed since the `earlier` version is taken from it, which is quicker."""
        self.run = run
        self._outlines: dict[str, Outline] = {}
        for name, stored in run.files.items():
            if earlier is None:
                self._outlines[name] = Outline(run.text(name))
            elif stored == earlier.run.files.get(name):
                self._outlines[name] = earlier._outlines[name]
            else:
                self._outlines[name] = Outline(run.text(name), earlier._outlines.get(name))
        self._test_files = [name for name in run.files if not is_code(name)]
        # Each test that is not skipped, in order, by a name such as "test_mine.py::test_it".
        self.tests: dict[str, Meaning]
        if earlier and self.has_the_tests_of(earlier):
            self.tests = earlier.tests
        else:
            self.tests = self._find_the_tests()

    @property
    def tests_parse(self) -> bool:
        return all(self._outlines[name].statements is not None for name in self._test_files)

    def has_the_code_of(self, other: "Version") -> bool:
        names = [name for name in self._outlines | other._outlines if is_code(name)]
        return self.has_the_same(names, other)

    def has_the_tests_of(self, other: "Version") -> bool:
        return self.has_the_same({*self._test_files, *other._test_files}, other)

    def has_the_files_of(self, other: "Version") -> bool:
        return self.has_the_same(self._outlines | other._outlines, other)

    def has_the_same(self, names: Iterable[str], other: "Version") -> bool:
        return all(self._outline(name).means_the_same_as(other._outline(name)) for name in names)

    def _outline(self, name: str) -> Outline:
        return self._outlines.get(name) or Outline("")

    def _find_the_tests(self) -> dict[str, Meaning]:
        shared = self._outline(CONFTEST).statements or ()
        tests = {}
        for file in self._test_files:
            if file.rpartition("/")[2] == CONFTEST:
                continue
            statements = self._outlines[file].statements or ()
            helpers = defaultdict(list)
            for statement in (*shared, *statements):
                for name in statement.defines:
                    helpers[name].append(statement.code)
            for statement in statements:
                for name, code in statement.tests:
                    tests[f"{file}::{name}"] = _meaning(code, helpers)
        return tests


def _meaning(test: Code, helpers: Mapping[str, list[Code]]) -> Meaning:
    meaning = set()
    unread = [test]
    while unread:
        code = unread.pop()
        if code.digest not in meaning:
            meaning.add(code.digest)
            for name in code.uses:
                unread += helpers.get(name, ())
    return frozenset(meaning)
