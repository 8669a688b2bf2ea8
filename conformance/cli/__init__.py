"""The `clusterspec` command. Each subcommand imports what it needs only when it runs."""

import importlib
import io
import sys
import traceback
from typing import Any

import click

# Each command NAME, and the module that defines NAME_command.
COMMANDS = {
    "run": "run",
    "replay": "replay",
    "diff": "diff",
    "list": "catalog",
    "explain": "catalog",
    "new": "new",
    "grade": "grade",
    "check": "grade",
    "solve": "solve",
    "verify": "verify",
}


class Refusal(click.ClickException):
    """The call or its input is wrong."""

    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(importlib.import_module(f".{COMMANDS[cmd_name]}", __name__), f"{cmd_name}_command")

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # on Windows, a redirected one has no ✗ or Δ
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Refusal(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
        except KeyboardInterrupt:
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from ...spec import InputError

            raise Refusal(str(error) if isinstance(error, InputError) else _unexpected(error)) from error


def _unexpected(error: Exception) -> str:
    """Python's own exit status would say that something does not conform."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"a fault in clusterspec or a plugin: {error!r} ({place.filename}, line {place.lineno})"


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="clusterspec")
def main() -> None:
    """Judge cluster analysis against its definitions.

    Exit status: 0 all holds; 1 something does not conform; 2 the call or its input is wrong, or nothing
    was checked.
    """
