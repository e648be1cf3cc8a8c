"""Lecture slides, cut from the built pages as ``outlines.toml`` says, and shown by reveal.js."""

import json
import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bs4 import Tag
from sphinx.application import Sphinx
from sphinx.util import logging

from ..widgets import assets
from ..wording import SITE as words
from .excerpts import Page

OUTLINES: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("outlines.toml").read_text("utf-8")
)
REVEAL = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "dist/plugin/notes.js"]
ROLES = ("ask", "answer")  # these point at text, and mark their slide


@dataclass
class Slide:
    role: str = ""  # its CSS classes
    heading: str = ""
    sources: list[Tag] = field(default_factory=list)
    shown: list[tuple[str, bool]] = field(default_factory=list)  # HTML, and whether it waits
    notes: list[str] = field(default_factory=list)


def connect(app: Sphinx, from_npm: bool) -> None:
    folder = Path(app.outdir) / "_static" / "reveal"
    shutil.rmtree(folder, ignore_errors=True)
    if from_npm:  # otherwise a deck is one scrolling page
        folder.mkdir(parents=True)
        for name in REVEAL:
            shutil.copy(Path(app.srcdir, "node_modules", "reveal.js", name), folder)
    app.connect("html-page-context", _write_deck, priority=900)


def cut(body: str, outline: str) -> tuple[list[Slide], list[str]]:
    """The slides, and a complaint for each line of the outline that no longer fits the page."""
    page, slides, complaints = Page(body), [], []
    for lines in outline.strip().split("\n\n"):
        slide = Slide()
        for line in lines.splitlines():
            kind, _, pointer = line.removeprefix("+ ").partition(": ")
            try:
                excerpt = page.excerpt("text" if kind in ROLES else kind, pointer)
            except LookupError as error:
                complaints.append(f'"{line}": {error}')
                continue
            if kind in ROLES:
                slide.role = kind
            elif kind == "live":
                slide.role = f"live {json.loads(str(excerpt.source['data-spec']))['kind']}"
            if kind in ROLES or not slide.sources:
                heading = excerpt.source.find_all_previous(["h1", "h2", "h3"], limit=1)[0]
                slide.heading = heading.decode_contents()
            html = f'<div class="question">{excerpt.html}</div>' if kind == "ask" else excerpt.html
            slide.sources.append(excerpt.source)
            slide.shown.append((html, line.startswith("+ ")))
        if slide.sources:
            slides.append(slide)
    _share_notes(page, slides)
    return slides, complaints


def _share_notes(page: Page, slides: list[Slide]) -> None:
    """A paragraph goes to the slides that show it or a neighbor, or else to the nearest."""
    for section in page.soup.select("section"):
        blocks = section.find_all(recursive=False)
        places = [
            (k, slide)
            for slide in slides
            for source in slide.sources
            for k, block in enumerate(blocks)
            if block.name != "section" and any(block is up for up in (source, *source.parents))
        ]
        for k, block in enumerate(blocks):
            nearest = min((abs(k - place) for place, _ in places), default=0)
            for place, slide in places if block.name == "p" else []:
                if abs(k - place) <= max(nearest, 1) and str(block) not in slide.notes:
                    slide.notes.append(str(block))


def _write_deck(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    name = page.removeprefix("chapters/")
    if app.builder.name != "html" or name == page or name not in OUTLINES:
        return
    slides, complaints = cut(context["body"], OUTLINES[name])
    for complaint in complaints:
        message = words("build.outline", complaint=complaint)
        logging.getLogger(__name__).warning(message, location=page)
    values = {
        "page": page,
        "title": context["title"],
        "book": app.config.html_title,
        "slides": slides,
        "kinds": assets.kinds_in(context["body"]),
        "reveal": Path(app.outdir, "_static", "reveal").exists(),
        "words": words.tables["slides"],
    }
    deck = Path(app.outdir, "slides", f"{name}.html")
    deck.parent.mkdir(exist_ok=True)
    deck.write_text(app.builder.templates.render("slides.html", values), encoding="utf-8")
    context["header_buttons"].append(
        {
            "type": "link",
            "url": f"../slides/{name}.html",
            "tooltip": words("slides.button"),
            "icon": "fas fa-person-chalkboard",
            "label": "slides-button",
            "classes": "pst-navbar-icon",
        }
    )
