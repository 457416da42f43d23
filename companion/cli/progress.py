"""A progress bar for long work, on a terminal only."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from click._termui_impl import ProgressBar

T = TypeVar("T")
_LONG = 200  # games


def bar(label: str, length: int) -> "ProgressBar[int]":
    hidden = length < _LONG or not (sys.stderr and sys.stderr.isatty())
    return click.progressbar(
        length=length, label=label, file=sys.stderr, hidden=hidden, update_min_steps=length // 100
    )


def shown(items: Iterable[T], label: str, length: int) -> Iterator[T]:
    with bar(label, length) as progress:
        for item in items:
            yield item
            progress.update(1)
        progress.finish()
        progress.render_progress()
