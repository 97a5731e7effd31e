"""The `jobextract` command. Each subcommand is a module here, and imports what is slow only when it runs."""

import gc
import os
import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from jobextract import __version__
from jobextract.batch.extractor import collect_garbage_rarely
from jobextract.cli.adapt import adapt
from jobextract.cli.evaluate import evaluate
from jobextract.cli.extract import extract
from jobextract.cli.gap import gap
from jobextract.cli.messages import say
from jobextract.cli.review import review
from jobextract.cli.segment import segment
from jobextract.cli.train import train
from jobextract.errors import JobExtractError

EXIT_WRONG_CALL = 2
EXIT_CLOSED_PIPE = 141  # what a shell reports for any program whose reader has left


class _Commands(TyperGroup):
    """Turns the failures that a user can mend into one line, for every command."""

    def invoke(self, ctx: Any) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: say(f"jobextract: {message}")
                return super().invoke(ctx)
        except BrokenPipeError:
            raise typer.Exit(EXIT_CLOSED_PIPE) from None
        except JobExtractError as error:
            say(f"jobextract: {error}")
        except OSError as error:
            say(
                f"jobextract: {error.filename}: {error.strerror}"
                if error.filename
                else f"jobextract: {error}"
            )
        raise typer.Exit(EXIT_WRONG_CALL)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(extract)
app.command()(review)
app.command()(segment)
app.command()(adapt)
app.command()(gap)
app.command()(train)
app.command()(evaluate)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"jobextract {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Turn saved job pages into clean records, offline."""


def main() -> None:
    collect_garbage_rarely()
    try:
        app(prog_name="jobextract")
    finally:
        gc.freeze()  # or Python searches every object for cycles, several times, as it exits
        try:
            sys.stdout.flush()
        except OSError:  # already dealt with; Python would complain of it again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
