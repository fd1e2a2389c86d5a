"""Building the site into the same folder again."""

import pytest

from workbook.site.folders import publish


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


NEWER = {"index.html": "newer", "python/b2/workbook": "newer"}


def test_the_older_version_goes(tmp_path):
    site = folder_with(tmp_path / "site", {"index.html": "older", "python/a1/workbook": "older"})
    publish(folder_with(tmp_path / "built", NEWER), site)
    assert files_in(site) == NEWER


def test_what_an_earlier_release_built_goes(tmp_path):
    earlier = {"main.js": "", "worker.js": "", "python/workbook.zip": ""}
    site = folder_with(tmp_path / "site", earlier)
    publish(folder_with(tmp_path / "built", NEWER), site)
    assert files_in(site) == NEWER


def test_a_file_that_someone_added_stays(tmp_path):
    site = folder_with(tmp_path / "site", {"CNAME": "katas.example"})
    publish(folder_with(tmp_path / "built", NEWER), site)
    assert files_in(site) == {**NEWER, "CNAME": "katas.example"}


def test_a_copy_that_fails_leaves_the_older_version_whole(tmp_path):
    older = {"index.html": "older", "python/a1/workbook": "older", "python/b2": "in the way"}
    site = folder_with(tmp_path / "site", older)
    with pytest.raises(FileExistsError):
        publish(folder_with(tmp_path / "built", NEWER), site)
    assert files_in(site) == older
