"""The progress bar, on a real pseudo-terminal."""

import subprocess
import sys

import pexpect

# It works until it is told to stop, so that nothing here depends on the machine's speed.
PROGRAM = """
from ledger.cli import output
from ledger.cli.progress import tracked

for number in tracked(range(2), "Counting"):
    output.say(f"item {number} [red]" + input())
"""


def test_slow_work_shows_a_bar_and_what_is_printed_meanwhile_stays_text():
    with pexpect.spawn(sys.executable, ["-c", PROGRAM], env={"TERM": "xterm"}, timeout=60) as process:
        process.expect("Counting")
        process.sendline()
        process.expect_exact("item 0 [red]")
        process.expect("50%")
        process.sendline()
        process.expect(pexpect.EOF)
    assert process.exitstatus == 0


def test_a_pipe_gets_no_bar():
    done = subprocess.run([sys.executable, "-c", PROGRAM], input="\n\n", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("item 0 [red]\nitem 1 [red]\n", "")
