"""The options that say which engines to run, and how."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = (
    click.option("--command", "commands", multiple=True, metavar="LINE", help="An engine in any language."),
    click.option("--python", metavar="PATH", help="Run Python engines in this other environment."),
    click.option("--seed", type=click.IntRange(0), default=0, help="The same seed gives the same cases."),
    click.option(
        "--time-limit",
        type=click.FloatRange(0, 86400, min_open=True),
        default=10.0,
        show_default=True,
        metavar="SECONDS",
        help="For one call.",
    ),
)


def engine_options(command: F) -> F:
    for option in reversed(OPTIONS):
        command = option(command)
    return command
