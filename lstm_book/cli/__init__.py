"""The ``lstm-book`` command. Each subcommand imports slow libraries only when it runs."""

import io
import sys

import typer

from . import text
from .course import assign, grade, marks
from .example import example
from .forecast import forecast
from .video import video

__all__ = ["main"]

app = typer.Typer(add_completion=False, rich_markup_mode=None)
for command in (example, forecast, video, assign, grade, marks):
    app.command()(command)
app.add_typer(text.app, name="text")


@app.callback(invoke_without_command=True)
def overview(context: typer.Context) -> None:
    """Tools for readers and teachers of The LSTM Book."""
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and return its exit status. Bad input gets one line and status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows pipes would refuse δ
    try:
        return int(app(arguments, prog_name="lstm-book", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = error.format_message()
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except (ValueError, FloatingPointError) as error:
        message = str(error)
    print("lstm-book:", " ".join(message.split()), file=sys.stderr)
    return 2
