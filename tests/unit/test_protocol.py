import json
from dataclasses import replace

from workbook.learner.history import Run, parse_run
from workbook.sending import protocol

RUN = Run("k01_basket", 5.0, "red", False, "test_total", ["assert 1 == 2"], {"basket.py": "é"})


def as_received(item):
    return parse_run(json.dumps(item["run"]).encode())


def test_a_run_travels_as_a_line_of_the_history():
    assert as_received(protocol.run_item(RUN)) == RUN


def test_the_same_run_made_twice_is_two_items():
    assert protocol.run_item(RUN)["id"] != protocol.run_item(RUN)["id"]


def test_a_run_that_is_too_big_keeps_its_verdict_and_loses_its_files():
    item = protocol.run_item(replace(RUN, files={"basket.py": "é" * 90_000}))
    assert as_received(item) == replace(RUN, files={})


def test_a_huge_message_is_cut_to_fit():
    item = protocol.run_item(replace(RUN, test="x" * 400_000, message=["y" * 10_000] * 1000))
    assert len(json.dumps(item["run"])) < protocol.MOST_RUN_BYTES
