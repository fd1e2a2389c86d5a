"""The side process, in which learners' code is parsed."""

import asyncio
import os
import time

import pytest

from workbook.room.refusals import Refusal
from workbook.room.server import apart


def test_it_answers_from_another_process():
    assert asyncio.run(apart.run_apart(30, os.getpid)) != os.getpid()


def test_it_gives_up_on_what_never_ends():
    with pytest.raises(Refusal):
        asyncio.run(apart.run_apart(0.2, time.sleep, 1000))


def test_it_gives_up_on_what_crashes():
    with pytest.raises(Refusal):
        asyncio.run(apart.run_apart(1000, os._exit, 1))


def test_it_gives_up_on_what_takes_too_much_memory(monkeypatch):
    monkeypatch.setattr(apart, "MOST_MEMORY_BYTES", 1000)
    with pytest.raises(Refusal):
        asyncio.run(apart.run_apart(1000, time.sleep, 1000))


def test_only_the_side_process_is_kept_from_importing_the_current_folder(monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert asyncio.run(apart.run_apart(30, os.getenv, "PYTHONSAFEPATH")) == "1"
    assert "PYTHONSAFEPATH" not in os.environ
