"""Your tests of what snake.py does today. Every save tries them on games with bugs."""

import random

import pygame
import pytest

from . import snake
