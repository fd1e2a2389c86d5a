"""What every command works on: the course, the learner's stored progress, and a runner."""

from collections.abc import Callable
from pathlib import Path

from workbook.app.answers import Answer
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.judge.cache import VerdictCache
from workbook.judge.judge import Judge
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.run.results import Runner


class App:
    def __init__(
        self,
        catalogue: Catalogue,
        runner: Runner,
        *,
        checks_every_save: bool = False,
        has_pygame: bool = True,
    ) -> None:
        """A front end that `checks_every_save` shows one failure, so its runs stop at the first."""
        self.runner = runner
        self.checks_every_save = checks_every_save
        self.has_pygame = has_pygame
        self.store = Store(catalogue.root)
        # A front end may set this, to show a sentence while a command is still running.
        self.announce: Callable[[str], None] = lambda sentence: None
        # And this, to show what a long command has found so far.
        self.show_so_far: Callable[[Answer], None] = lambda answer: None
        self._use(catalogue)

    def read_the_course_again(self) -> None:
        self._use(Catalogue.around(self.catalogue.root))

    def named_kata(self, wanted: str | None) -> Kata | None:
        """The kata that was asked for, by name or by standing in its folder."""
        if wanted is None:
            return self.catalogue.holding(Path.cwd())
        return self.catalogue.find(wanted)

    def kata(self, wanted: str | None) -> Kata:
        """The kata that was asked for, or else the one that the learner is on."""
        return self.named_kata(wanted) or current_kata(self.catalogue)

    def is_test_first(self, kata: Kata) -> bool:
        return self.store.progress.test_first and kata.offers_test_first

    def switch_test_first(self, test_first: bool | None) -> None:
        """None leaves it as it is."""
        if test_first is not None:
            self.store.update(test_first=test_first)

    def _use(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.judge = Judge(catalogue, self.runner)
        self.cache = VerdictCache(catalogue)
