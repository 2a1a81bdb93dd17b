"""The commands put together, and how a run ends."""

import os
import signal
import sys
from collections.abc import Sequence

import click

from tabwib.cli import arrange, explain, find, map_texts, predict, serve, tag, terminal, train
from tabwib.errors import TabwibError
from tabwib.version import __version__


@click.group(
    commands=[
        find.find,
        predict.predict,
        explain.explain,
        tag.tag,
        train.train,
        arrange.arrange,
        map_texts.map_texts,
        serve.serve,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=terminal.examples(
        'tabwib find "Cleanliness is half of faith"',
        'tabwib predict "Whoever fasts Ramadan out of faith is forgiven"',
        "tabwib tag musnad.xlsx -o tagged.xlsx",
        "tabwib tag --help",
    ),
)
@click.version_option(__version__, message="tabwib %(version)s")
@click.pass_context
def tabwib(context: click.Context) -> None:
    """Sort hadith and Qur'an verses by topic.

    A topic is a suggestion, never a ruling or a grade of authenticity. The Qur'an's text is the
    Tanzil Project's: https://tanzil.net
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    terminal.use_utf8()
    # As an exception, so that a draft of the output is cleared away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status = tabwib.main(
            arguments, prog_name="tabwib", standalone_mode=False, windows_expand_args=False
        )
        sys.stdout.flush()
    except TabwibError as error:
        return terminal.fail(str(error))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tabwib"
        return terminal.fail(f"{error.format_message()} See `{command} --help`.", status=2)
    except MemoryError:
        return terminal.fail("Out of memory. Try a smaller file, or CSV in place of Excel or JSON.")
    except (KeyboardInterrupt, click.Abort):
        return 128 + signal.SIGINT
    except OSError as error:
        # What could not be written would be tried again at exit, and fail more loudly.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1 if isinstance(error, BrokenPipeError) else terminal.fail(f"{error}.")
    return status or 0
