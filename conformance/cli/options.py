"""The options that say which engines to run, and how."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ...spec.core.plugins import Offers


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


def installed_engines() -> "Offers[str]":
    """Also warn of each plugin that was refused, whatever it offers."""
    from ...engines import registry as engines
    from ...spec.core.metric import metrics
    from ..operations.core import registry as operations

    found = engines.discover()
    for problem in dict.fromkeys([*found.problems, *operations.discover().problems, *metrics().problems]):
        click.echo(f"Warning: {problem}", err=True)
    return found
