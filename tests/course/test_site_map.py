"""What the page's map of the course is made from."""

from tests.workbooks import COURSE
from workbook.site.contents import parts


def test_every_kata_is_in_one_part_and_in_order():
    numbers = [number for part in parts(COURSE.katas) for number in part["katas"]]
    assert numbers == [kata.number for kata in COURSE.katas]


def test_the_parts_begin_where_the_readme_says():
    readme = (COURSE.root / "README.md").read_text("utf-8")
    found = parts(COURSE.katas)
    assert len(found) == 3
    for number, part in enumerate(found, 1):
        assert f"| {number}. {part['title']} | {part['katas'][0]} to " in readme
