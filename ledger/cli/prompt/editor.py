"""The line editor, with its menu of completions and the status bar."""

import asyncio
import io
import os
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus, is_done
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout
from prompt_toolkit.layout.containers import AnyContainer, ConditionalContainer, HSplit, VerticalAlign, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.menus import CompletionsMenu, MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.widgets import SearchToolbar
from rich.console import Console
from rich.text import Text

from ledger.base.refusal import Refusal
from ledger.base.text import printable
from ledger.cli.prompt import bar, memory
from ledger.cli.prompt.scene import SessionScene
from ledger.language import completion
from ledger.session.session import Session

_POLL = 0.3  # Seconds between looks at the ledger for what another process wrote.
_MENU_ROWS = 9
_FEW = 12


class Editor(Completer):
    def __init__(self, session: Session) -> None:
        self.session, self.question, self.notice = session, "", ""
        self._look()
        self.buffer = Buffer(completer=self, history=memory.history(), multiline=False, accept_handler=self._accept)
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # The bar sits right under the line, so the cursor's row does not matter.
        self.app: Application[str] = Application(self._layout(), key_bindings=self._keys(), output=output)

    def ask(self, question: str, notice: str) -> str:
        """A line, or the answer to a question. Ctrl-C raises `KeyboardInterrupt`, and Ctrl-D `EOFError`."""
        self.question, self.notice = question, notice
        self._look()
        self.buffer.reset()
        return self.app.run(pre_run=self._start_following)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        fragment, found = completion.complete(document.current_line_before_cursor, self.scene)
        gap = "" if document.text_after_cursor.startswith(" ") else " "
        for text, note, name, _ in found:
            shown = printable(name or text)
            yield Completion(text + gap * (text[-1] != "="), -len(fragment), shown, printable(note))

    def _look(self) -> None:
        self.scene = SessionScene(self.session)
        self.standing = self.scene.fight.standing() if self.scene.fight else None

    def _start_following(self) -> None:
        async def follow() -> None:
            while True:
                await asyncio.sleep(_POLL)
                try:
                    if self.session.current() is not self.scene.fight:
                        self._look()
                        self.app.invalidate()
                except Refusal:  # The next line will report it.
                    return

        self.app.create_background_task(follow())

    def _accept(self, buffer: Buffer) -> bool:
        self.app.exit(result=buffer.text)
        return True

    def _layout(self) -> Layout:
        def offered() -> int:
            return len(self.buffer.complete_state.completions) if self.buffer.complete_state else 0

        # A few completions are listed with their notes, and many in columns.
        many = Condition(lambda: offered() > _FEW)
        columns = HSplit([MultiColumnCompletionsMenu(_MENU_ROWS - 1)], height=_MENU_ROWS)
        search = SearchToolbar(ignore_case=True)
        prompt = BeforeInput(lambda: self.question or bar.prompt(self.standing), "bold")
        line = BufferControl(self.buffer, [prompt], search_buffer_control=search.control, preview_search=True)
        status = Window(FormattedTextControl(self._status), dont_extend_height=True)
        rows: list[AnyContainer] = [
            Window(line, wrap_lines=True, dont_extend_height=True),
            search,
            CompletionsMenu(_MENU_ROWS, extra_filter=~many),
            ConditionalContainer(columns, many & ~is_done),
            ConditionalContainer(status, ~is_done),
        ]
        return Layout(HSplit(rows, align=VerticalAlign.TOP))

    def _status(self) -> ANSI:
        width = max(self.app.output.get_size().columns - 1, 1)
        rows = bar.rows(self.standing, width) if self.standing else []
        rule = Text("─" * width if self.app.output.encoding().lower().startswith("utf") else "-" * width, "dim")
        page = io.StringIO()
        console = Console(file=page, force_terminal=True, color_system="standard", legacy_windows=False, width=width)
        console.print(Text("\n").join([rule, *rows, self._hint(width)]), no_wrap=True, overflow="crop", end="")
        return ANSI(page.getvalue())

    def _hint(self, width: int) -> Text:
        if self.notice and not self.buffer.text:
            return Text(self.notice, "bold red")
        usage = ""
        with suppress(Refusal):  # Rules that this release lacks.
            usage = bar.usage(self.scene.resolver, self.buffer.text, width) if self.scene.resolver else ""
        return Text(usage or (bar.first_steps(self.standing.state) if self.standing else ""), "italic")

    def _keys(self) -> KeyBindings:
        keys, buffer = KeyBindings(), self.buffer

        @keys.add("tab", filter=has_focus(buffer))
        def complete(event: KeyPressEvent) -> None:
            """As a shell does. It is done at once, so that keys typed ahead land after the word."""
            if buffer.complete_state:
                buffer.complete_next()
                return
            found = [] if self.question else list(self.get_completions(buffer.document, CompleteEvent()))
            shared = os.path.commonprefix([each.text for each in found])  # noqa: RUF071
            typed = -found[0].start_position if found else 0
            if len(found) == 1 or len(shared) > typed:
                buffer.apply_completion(Completion(shared, -typed))
            if len(found) > 1:
                buffer.start_completion()

        @keys.add("c-c", filter=has_focus(buffer))
        def clear(event: KeyPressEvent) -> None:
            buffer.reset()
            self.app.exit(exception=KeyboardInterrupt())

        @keys.add("c-d", filter=has_focus(buffer) & Condition(lambda: not buffer.document.text_after_cursor))
        def leave(event: KeyPressEvent) -> None:
            self.app.exit(exception=EOFError())

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            self.app.suspend_to_background()

        return keys
