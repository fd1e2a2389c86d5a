"""Knows the files that `kata class` wrote earlier. It replaces those, and does not count them."""

import re

from workbook.room.classwork.table import csv_bytes

HTML_MARK = b'<meta name="generator" content="kata class">'
START_OF_THE_JSON = re.compile(rb'\[\s*\{\s*"learner": ')


def is_our_csv(start: bytes) -> bool:
    """A table to which somebody has added a column of marks is theirs."""
    return start.startswith(csv_bytes([]))


def is_our_html(start: bytes) -> bool:
    return HTML_MARK in start


def is_our_output(start: bytes) -> bool:
    return is_our_csv(start) or is_our_html(start) or bool(START_OF_THE_JSON.match(start))
