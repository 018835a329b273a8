"""The `ledger` command. A command's module is imported only when it runs, which keeps `do` quick."""

import atexit
import errno
import gc
import importlib
import os
import sys
from typing import Any

import click

from ledger.base.refusal import Refusal
from ledger.base.text import cause_of, printable, shortened
from ledger.cli import ending, output
from ledger.cli.context import Selection

# Each command's module, under its heading in the help.
_COMMANDS = {
    "Play": {"demo": "demo", "play": "play", "serve": "serve", "do": "lines", "run": "scripts"},
    "Settle an argument": dict.fromkeys(
        ("undo", "redo", "rewind", "overrule", "dispute", "uphold", "why", "odds"), "lines"
    ),
    "Look back": {
        **dict.fromkeys(("show", "log", "history", "encounters", "replay"), "viewing"),
        "recap": "recap",
    },
    "Rules and monsters": {
        **{name: name for name in ("rules", "regress", "simulate")},
        "test": "scripts",
        "bestiary": "bestiary",
    },
    "Keep it safe": dict.fromkeys(("verify", "backup", "export", "import"), "keeping"),
}
_MODULES = {name: module for section in _COMMANDS.values() for name, module in section.items()}
_LINE_BY_LINE = ("play", "serve")  # These save each line as it comes, so they can be stopped with some saved.
_STOPPED_MIDWAY = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        found = vars(importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}")).values()
        return next(each for each in found if isinstance(each, click.Command) and each.name == cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from ledger.base.names import did_you_mean

            hint = f"{did_you_mean(args[0], _MODULES)} To play a line: ledger do {shortened(' '.join(args))}"
            ctx.fail(printable(f"There is no command {shortened(args[0])}.{hint}"))
        if sys.platform == "win32":
            from ledger.cli import wildcards

            args = wildcards.expanded(args)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _COMMANDS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl([(f"{each.name:<10}", each.get_short_help_str(66)) for each in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                super().invoke(ctx)
            finally:
                ending.ignore_interrupts()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (Exception, KeyboardInterrupt) as error:
            raise click.exceptions.Exit(_stopped_by(error, ctx.invoked_subcommand)) from None
        ctx.exit(ending.status())


def _stopped_by(error: BaseException, command: str | None) -> int:
    """Say why the command stopped, and give its exit status."""
    interrupted = isinstance(error, KeyboardInterrupt | click.Abort)
    if ending.is_saved():
        if isinstance(error, Refusal) and command in _LINE_BY_LINE:
            output.complain(f"{error}\nThe lines before that were saved. ledger history lists them.")
            return ending.KEPT_SOME
        cause = "Ctrl-C" if interrupted else cause_of(error) if isinstance(error, OSError) else repr(error)
        if command in _LINE_BY_LINE:
            output.complain(f"Stopped by {cause}. ledger history lists the lines that were saved.")
            return _STOPPED_MIDWAY
        output.complain(f"That was saved, but its answer was cut short by {cause}.")
        return ending.status()
    if isinstance(error, Refusal):
        output.complain(str(error))
    elif interrupted:
        output.complain("\nStopped. Nothing was written.")
    elif isinstance(error, MemoryError):
        output.complain("That took more memory than there is. Nothing was written.")
    elif not isinstance(error, OSError):
        raise error
    elif not _is_closed_pipe(error):  # As under `| head`, which wants no more.
        output.complain(f"{error.filename or 'The output'} could not be used: {cause_of(error)}. Nothing was written.")
    return 1


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


@click.group("ledger", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-f", "--file", metavar="FILE", help="The ledger. [default: $GRAPPLE_LEDGER, or campaign.db]")
@click.option("-e", "--encounter", metavar="ENCOUNTER", help="A name or a number. [default: the current one]")
@click.version_option(package_name="grapple-ledger")
@click.pass_context
def cli(ctx: click.Context, file: str | None, encounter: str | None) -> None:
    """Record a fight, change a ruling, and see the rest re-run on the same dice.

    \b
    ledger demo     see a fight with a disputed ruling
    ledger play     run your own
    """
    ctx.obj = Selection(file and os.path.expanduser(file), encounter)


def main() -> None:
    # Searching the imports for cycles, as they load and again at exit, would be a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    ending.own_process()
    try:
        # On Windows click would expand `goblin*` and a lone `?` as file patterns.
        cli(prog_name="ledger", windows_expand_args=False)
    except SystemExit as ended:
        ending.exit_at_once(ended.code)
        raise
    except OSError as error:  # In printing help or a usage error, which is before any command runs.
        output.complain(f"The output could not be used: {cause_of(error)}.")
        sys.exit(1)
    finally:
        ending.flush_streams()
