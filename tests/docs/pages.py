"""Runs the examples in a Markdown page, in order, in the working folder.

A `console` block has `$ ` commands, each followed by its output, where a line `...` stands for any lines. An `enc`
block is played into the page's ledger. A `play` block has `> ` lines of the language, each followed by its answer.
A `python` block is run. Any block with `title="NAME"` is saved as that file instead.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from ledger import Ledger, Refusal

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.M | re.S)


def examples(text, run):
    """Yields what was typed, what the page says that it prints, and what it does print."""
    for kind, title, body in _BLOCK.findall(text):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, "utf-8")
        elif kind == "enc":
            result = run("run", "-", input=body)
            assert result.exit_code == 0, result.output
        elif kind == "python":
            exec(body, {})
        elif kind == "console":
            yield from ((typed, said, _command(typed, run)) for typed, said in _exchanges(body, "$"))
        elif kind == "play":
            yield from ((typed, said, _line(typed)) for typed, said in _exchanges(body, ">"))


def agrees(said, printed):
    """Whether the page's text is what was printed. How lines wrap does not count."""
    parts = [re.escape(" ".join(part.split())) for part in re.split(r"(?m)^ *\.\.\.$", said)]
    return re.fullmatch(".*".join(parts), " ".join(printed.split())) is not None


def _exchanges(body, prompt):
    pieces = re.split(rf"(?m)^{re.escape(prompt)} (?! )(.*)\n", body)
    return zip(pieces[1::2], pieces[2::2], strict=True)


def _line(typed):
    with Ledger() as book:
        try:
            return book.do(typed).text
        except Refusal as refusal:
            return str(refusal)


def _command(typed, run):
    program, *arguments = shlex.split(typed, comments=True)
    saved = arguments[-1] if arguments[-2:-1] == [">"] else None
    arguments = arguments[:-2] if saved else arguments
    if program == "ledger":
        result = run(*arguments)
        out, printed = result.stdout, result.output
    else:
        assert program in ("pytest", "sqlite-utils", "python"), f"the docs' tests cannot run {program}"
        module = [] if program == "python" else ["-m", program.replace("-", "_")]
        # A pytest that takes itself for one of xdist's workers prints no summary.
        own = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        done = subprocess.run([sys.executable, *module, *arguments], capture_output=True, encoding="utf-8", env=own)
        out, printed = done.stdout, done.stdout + done.stderr
    if saved:
        Path(saved).write_text(out, "utf-8")
    return "" if saved else printed
