"""The options that say which engines to run, and how."""

from collections.abc import Callable
from typing import Any

import click


def together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


engine_options = together(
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
