"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
"""The code that opens a file says what is wrong with it."""


def together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


episode_argument = click.argument("episode", type=FILE, required=False)
lang_option = click.option("--lang", default="en", metavar="en|fr", help="Language of the interface.")
theme_option = click.option(
    "--theme",
    default="dark",
    metavar="NAME|FILE",
    help="dark (the default), phosphor, light, or a TOML file.",
)
jobs_option = click.option(
    "-j", "--jobs", type=int, metavar="N", help="Worker processes. [default: every usable core]"
)
look_options = together(
    click.option(
        "--format",
        default="landscape",
        metavar="NAME",
        help="landscape (16:9, the default), square (1:1), vertical (4:5) or reel (9:16).",
    ),
    theme_option,
    lang_option,
    click.option("--title", metavar="TEXT", help="Your own headline, in place of the hook."),
    click.option("--logo", type=FILE, metavar="FILE", help="A PNG or JPEG to brand the picture with."),
    click.option("--handle", metavar="TEXT", help="A name to brand the picture with, such as @you."),
)
cut_options = together(
    click.option(
        "--from", "first", type=int, metavar="N", help="First turn. The map and curve keep what came before."
    ),
    click.option("--to", "last", type=int, metavar="N", help="Last turn."),
    click.option(
        "--highlights", type=float, metavar="SECONDS", help="Cut to the best moments, in this much time."
    ),
    click.option("--speed", type=float, default=1.0, metavar="X", help="Play this many times as fast."),
    click.option("--fps", type=int, default=30, metavar="N", help="Frames a second. [default: 30]"),
    click.option("--bare", is_flag=True, help="Leave out the title cards."),
)
