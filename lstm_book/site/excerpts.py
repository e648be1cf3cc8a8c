"""Find the part of a built page that a line of ``outlines.toml`` points at."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

# For each kind of pointer: the elements that it may name, and the HTML around an excerpt.
KINDS = {
    "text": ("section > p, .warning > p:not(.admonition-title)", "<p>{}</p>"),
    "list": ("section > :is(ul, ol)", '<ul class="points">{}</ul>'),
    "math": ("section > div.math", "{}"),
    "table": ("section > table, section > div > table.table", "{}"),
    "picture": ("figure", "{}"),
    "code": (".cell_input pre", '<pre class="highlight">{}</pre>'),
    "output": (".cell_output pre", '<pre class="printed">{}</pre>'),
    "working": (".lstm-working", '<div class="lstm-working">{}</div>'),
    "live": (".lstm-widget", "{}"),
}
COLOR = re.compile(r"\{\\color\{#\w+\}([^}]*)\}")  # a pointer leaves it out
BETWEEN_SENTENCES = re.compile(r"(?<! al)([.?!][”)]?(?:</strong>|</em>)?) (?=[A-Z(“<])")


@dataclass(frozen=True)
class Excerpt:
    source: Tag
    html: str


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


class Page:
    def __init__(self, body: str) -> None:
        self.soup = parse(body)
        for node in self.soup.select(".headerlink, details, #exercises, .caption-number"):
            node.extract()
        for node in self.soup.select("a"):
            node.unwrap()
        for node in self.soup.select("[id]"):  # an excerpt may be shown twice
            del node["id"]
        self.parts = {
            kind: [(node, list(_parts(kind, node))) for node in self.soup.select(selector)]
            for kind, (selector, _) in KINDS.items()
        }

    def excerpt(self, kind: str, pointer: str) -> Excerpt:
        """``pointer`` is words of one part, or "first … last", or "first …" to the block's end."""
        if kind not in KINDS:
            raise LookupError(f"the kinds are {', '.join(KINDS)}")
        first, dots, last = (each.strip() for each in pointer.partition("…"))
        found = [
            (node, parts[k:])
            for node, parts in self.parts[kind]
            for k, (words, _) in enumerate(parts)
            if first in words
        ]
        if len(found) != 1:
            raise LookupError(f"{first!r} must be in one place, but is in {len(found)}")
        node, parts = found[0]
        if last or not dots:
            ends = [k for k, (words, _) in enumerate(parts) if last in words]
            if not ends:
                raise LookupError(f"{last!r} does not follow in the same block")
            parts = parts[: ends[0] + 1]
        pieces = [html for _, html in parts]
        joined = textwrap.dedent("\n".join(pieces)) if kind == "code" else " ".join(pieces)
        return Excerpt(node, str(parse(KINDS[kind][1].format(joined))))


def _parts(kind: str, node: Tag) -> Iterator[tuple[str, str]]:
    """The words and the HTML of each sentence, line, item or small table. The rest stay whole."""
    inner = node.decode_contents().rstrip()
    if kind == "text":
        pieces = BETWEEN_SENTENCES.sub("\\1\0", inner).split("\0")
    elif kind == "code":
        pieces = inner.split("\n")
    elif kind in ("list", "working"):
        pieces = [str(child) for child in node.find_all(recursive=False)]
    else:
        pieces = [inner if kind == "output" else str(node)]
    for html in pieces:
        # A drawing is named by its file, and a live figure by the title in its description.
        words = html if kind in ("picture", "live") else parse(html).get_text()
        yield " ".join(COLOR.sub(r"\1", words).split()), html
