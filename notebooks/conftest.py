"""For nbval, which compares text and never a picture."""

import pytest


def pytest_collectstart(collector: pytest.Collector) -> None:
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)  # the picture again, with its alt text
