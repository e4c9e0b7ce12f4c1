"""Read a lesson's screen without a browser."""

from scripts.rough_use import numbers_in
from scripts.screen import Screen

__all__ = ["Screen", "numbers_in"]
