"""`ledger play` in a real pseudo-terminal, seen through an emulated screen."""

import os
import sys
import time

import pexpect
import pyte

TAB, UP, HOME, CTRL_C, CTRL_D = "\t", "\x1b[A", "\x01", "\x03", "\x04"
PATIENCE = 60  # Seconds. Every wait is for something to appear, so only a failing test waits so long.


class Terminal:
    def __init__(self, folder, **environment):
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)
        kept = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH")}
        environment = kept | {"TERM": "xterm", "LANG": "C.UTF-8", "HOME": str(folder)} | environment
        arguments = ["-m", "ledger", "play"]
        self.process = pexpect.spawn(sys.executable, arguments, cwd=folder, env=environment, dimensions=(24, 80))
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    @property
    def line(self):
        """The row that the cursor is on, up to the cursor."""
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    @property
    def below(self):
        """The menu and the status bar."""
        return "\n".join(self.screen.display[self.screen.cursor.y + 1 :])

    def type(self, keys):
        self.process.send(keys)

    def until(self, seen):
        deadline = time.monotonic() + PATIENCE
        while not seen():
            assert time.monotonic() < deadline, f"The screen shows:\n{self.text}"
            try:
                data = self.process.read_nonblocking(65536, 0.1)
            except pexpect.TIMEOUT:
                continue
            self.raw += data
            self._stream.feed(data)

    def shows(self, text):
        self.until(lambda: text in self.text)

    def reads(self, line):
        self.until(lambda: self.line == line)

    def bar_shows(self, text):
        self.until(lambda: text in self.below)

    def status(self):
        """The exit status, once it has left."""
        self.process.expect(pexpect.EOF, timeout=PATIENCE)
        self.raw += self.process.before
        return self.process.wait()
