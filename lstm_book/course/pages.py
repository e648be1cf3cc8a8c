"""Self-contained HTML pages, whose Markdown and math are safe to show, whoever wrote them."""

import html
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..exercises import catalogue, cells
from ..wording import COURSE as words
from .notebooks import points, written_question

MAX_TEX = 5000
# All but these are dropped. \href and \style would let through a script or an overlay.
ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "linethickness"),
    *("stretchy", "fence", "form", "largeop", "movablelimits", "accent", "minsize", "maxsize"),
    *("columnalign", "width", "lspace", "rspace", "notation"),
}
BRACKETS = {("[", "]"): "square", ("(", ")"): "round", ("|", "|"): "bars"}


def write_page(path: Path, template: str, **values: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(TEMPLATES.get_template(template).render(values), encoding="utf-8")


def render(text: str) -> str:
    return str(MARKDOWN.render(text))


def _mathml(tex: str, options: dict[str, Any]) -> str:
    as_text = f"<code>{html.escape(tex)}</code>"
    if len(tex) > MAX_TEX or re.search(r"\\(def|(re)?new(command|environment))", tex):
        return as_text  # a macro can expand without end
    tex = tex.replace("−", r"\text{−}").replace("{aligned}", "{align*}")
    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # latex2mathml's errors have no common base
        return as_text
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {k: v for k, v in element.attrib.items() if k in ATTRIBUTES}
        if element.tag == "mi" and re.fullmatch("[a-z]{2,}", element.text or ""):
            element.set("class", "function")  # such as tanh, which needs space around it
    for element in list(math.iter()):
        _draw_brackets(element)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _draw_brackets(parent: Element) -> None:
    """A browser stretches a bracket only with a math font, so a matrix gets borders instead."""
    children = list(parent)
    for left, table, right in zip(children, children[1:], children[2:], strict=False):
        if table.tag == "mtable" and (shape := BRACKETS.get((left.text or "", right.text or ""))):
            table.set("class", f"matrix {shape}")
            parent.remove(left)
            parent.remove(right)


def _image(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    """An image from elsewhere becomes a link, so that opening a page fetches nothing."""
    address = tokens[at].attrs["src"]
    if address.startswith("data:") or re.fullmatch(r"\w[\w./%-]*", address):
        return str(renderer.image(tokens, at, options, env))
    return f'<a href="{html.escape(address)}">{html.escape(tokens[at].content or address)}</a>'


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
MARKDOWN.use(dollarmath_plugin, renderer=_mathml, allow_labels=False, double_inline=True)
MARKDOWN.add_render_rule("image", _image)
LOADER = PackageLoader("lstm_book.course")
TEMPLATES = Environment(loader=LOADER, autoescape=True, undefined=StrictUndefined)
TEMPLATES.filters.update(markdown=lambda text: Markup(render(text)), points=points, words=words)
TEMPLATES.globals.update(cells=cells, label=catalogue.label, written_question=written_question)
