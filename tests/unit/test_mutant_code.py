"""Every mutant imports the learner's code again, so nothing is compiled twice for that."""

import dataclasses

from workbook.plugin.mutant_code import quick_dataclasses


def new_box_class(size):
    return dataclasses.make_dataclass("Box", [("size", int, size)])


def test_the_methods_of_a_dataclass_are_compiled_once():
    with quick_dataclasses():
        first, second = new_box_class(1), new_box_class(1)
    assert first.__init__.__code__ is second.__init__.__code__


def test_each_dataclass_still_has_its_own_defaults():
    with quick_dataclasses():
        small, big = new_box_class(1), new_box_class(2)
    assert small().size == 1
    assert big().size == 2


def test_afterwards_dataclasses_are_made_as_usual():
    with quick_dataclasses():
        first = new_box_class(1)
    assert new_box_class(1).__init__.__code__ is not first.__init__.__code__
