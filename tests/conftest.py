import pytest

from tests.workbooks import Workbook
from workbook.template import copy_course


@pytest.fixture
def book(tmp_path):
    """A clean workbook, in a folder whose name has a space and an accent in it."""
    root = tmp_path.resolve() / "my katas é"
    copy_course(root)
    return Workbook(root)
