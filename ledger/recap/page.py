"""A recap as one HTML file, which asks for nothing from the network."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from ledger.base.text import printable
from ledger.recap import marks, outline
from ledger.recap.chart import chart_of
from ledger.recap.summary import Recap


def html(recap: Recap) -> str:
    blocks = [(type(block).__name__, block) for block in outline.outline(recap)]
    contents = [block for _, block in blocks if isinstance(block, outline.Heading) and block.anchor]
    return _template().render(recap=recap, blocks=blocks, contents=contents if recap.accounts[1:] else [])


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {}  # Unsorted, so that creatures keep their order.
    style, script = (
        (files(__package__) / "templates" / name).read_text("utf-8") for name in ("recap.css", "replay.js")
    )
    # Only this style and this script may run, whatever a name or a note holds.
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    shared = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    environment.filters["words"] = _words
    return environment.get_template("recap.html", globals=shared | {"chart_of": chart_of, "gm_only": outline.GM_ONLY})


def _words(text: str) -> Markup:
    """A name that reads from right to left is isolated, so that it cannot change places with another."""
    spans = (Markup("<bdi>%s</bdi>") % each.text if each.right_to_left else each.text for each in marks.spans(text))
    return Markup().join(spans)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
