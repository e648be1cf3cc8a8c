"""The lecture slides: what they hold, whether a room can read them, and a presenter's keys."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from browser import SITE
from lstm_book.site.slides import OUTLINES, cut

FAULTS = Path(__file__).with_name("slide_faults.js").read_text("utf-8")
PROJECTOR = {"width": 1920, "height": 1080}
SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
PAGE = """<section><h1>Gates</h1><p>One opens. <em>Two</em> close. Does it forget?</p>
<p>It keeps.</p><section><h2>More</h2><p>One more.</p></section></section>"""


def built(folder, name):
    return BeautifulSoup((SITE / folder / f"{name}.html").read_bytes(), "html.parser")


def words(node):
    return " ".join(node.get_text().split())


def open_deck(visit, name, via="file", **options):
    page = visit(f"slides/{name}.html", via, **{"viewport": PROJECTOR} | options)
    page.wait_for_selector("body.ready", state="attached")
    return page


def go(page, number):
    page.evaluate("(k) => Reveal.slide(k, 0, 99)", number)
    page.evaluate(SETTLE)
    page.wait_for_function("!document.querySelector('.present [aria-busy]')", timeout=60_000)


def show(page, kind):
    """Go to the first figure of a kind."""
    find = "(kind) => Reveal.getSlides().findIndex((slide) => slide.querySelector(`.${kind}`))"
    go(page, page.evaluate(find, kind))
    return page.locator(".present .lstm-widget")


def place(page):
    return page.evaluate("Reveal.getIndices().h")


def test_the_front_page_and_six_chapters_have_decks():
    assert [name[:2] for name in OUTLINES] == ["in", "01", "02", "03", "04", "05", "06"]
    assert not built("chapters", "07-from-numpy-to-pytorch").select("a[href*='slides/']")
    assert "Permission is hereby granted" in (SITE / "_static/reveal/LICENSE").read_text()


def test_an_outline_takes_sentences_and_leaves_the_rest_as_notes():
    (slide,), complaints = cut(PAGE, "text: One opens … Two\n+ ask: forget")
    assert not complaints and (slide.heading, slide.role) == ("Gates", "ask")
    assert slide.shown[0] == ("<p>One opens. <em>Two</em> close.</p>", False)
    assert slide.shown[1][1] and slide.notes[-1] == "<p>It keeps.</p>" and len(slide.notes) == 2


@pytest.mark.parametrize("line", ["text: Three", "text: One", "text: Two … keeps", "txet: Two"])
def test_a_pointer_that_fits_no_place_or_two_is_reported(line):
    slides, (complaint,) = cut(PAGE, line)
    assert not slides and line in complaint


@pytest.mark.parametrize("name", OUTLINES)
def test_a_deck_is_its_page_and_asks_before_each_figure(name):
    page, deck = built("chapters", name), built("slides", name)
    assert page.select(f"a[href='../slides/{name}.html']")
    assert deck.select(f"a[href='../chapters/{name}.html']")
    assert 15 <= len(deck.select(".sheet")) <= 35

    for node in page.select(".headerlink"):
        node.extract()
    text = words(page.article)
    for node in deck.select("h1, h2, .part :is(p, pre, td, div.math), .notes p"):
        assert words(node) in text

    def figures(soup):
        specs = {node["data-spec"] for node in soup.select(".lstm-widget")}
        return {spec for spec in specs if json.loads(spec)["kind"] != "answer"}

    assert figures(deck) == figures(page) != set()
    for sheet in deck.select(".sheet:has(.lstm-widget)"):
        assert sheet.find_previous(class_="sheet").select(".question")
        assert "answer" in sheet.find_next(class_="sheet")["class"]
        assert words(sheet.find_next(class_="notes"))


@pytest.mark.parametrize("name", OUTLINES)
def test_every_slide_fits_and_can_be_read_also_after_use(visit, name):
    page = open_deck(visit, name)
    assert page.locator("mjx-container").count() and not page.locator("mjx-merror").count()
    faults = {}

    def look(when):
        if found := page.evaluate(FAULTS):
            faults[f"slide {place(page) + 1}, {when}"] = found

    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        go(page, number)
        look("at first")
        figure = page.locator(".present .lstm-widget")
        if not figure.count():
            assert "\\(" not in page.locator(".present .sheet").inner_text()
            continue
        for preset in figure.locator(".lw-buttons button").all():
            preset.dispatch_event("click")
            look("after a preset")
        for slider in figure.locator("input[type=range]").all():
            states = set()
            for key in ("Home", "End"):
                slider.press(key)
                states.add(figure.inner_html())
                look(f"after {key}")
            assert len(states) == 2 and place(page) == number
    assert not faults


@pytest.mark.parametrize("name", [name for name in OUTLINES if name[:2] in ("04", "05", "06")])
def test_the_stepper_fits_at_every_step(visit, name):
    page = open_deck(visit, name, viewport={"width": 1024, "height": 768})
    stepper = show(page, "stepper")
    for button in stepper.get_by_role("button", name="Take 100").all():
        button.click()
    walk = f"""(slider) => Array.from({{length: slider.max}}, (_, k) => {{
        slider.value = k + 1;
        slider.dispatchEvent(new Event("input"));
        return ({FAULTS})().map((fault) => `${{k + 1}} ${{fault}}`);
    }}).flat()"""
    assert stepper.locator("input[name=step]").evaluate(walk)[:9] == []
    stepper.locator("summary").click()
    assert page.evaluate(FAULTS) == []
    stepper.locator("input[type=text]").last.click()  # nothing covers it
    number = place(page)
    for key in ("ArrowLeft", "Space", "ArrowRight", "f", "s"):
        page.keyboard.press(key)
    assert place(page) == number and len(page.context.pages) == 1


def test_the_checks_can_fail(visit):
    page = open_deck(visit, "02-vanishing-gradients")
    show(page, "gradientFlow")
    page.add_style_tag(content=".lw-title { font-size: 11px !important } .lw-stage { --zoom: 2 }")
    page.add_style_tag(content=".lw-controls { translate: -200px } .lw-reading { translate: 90% }")
    found = " ".join(page.evaluate(FAULTS))
    assert "22.0px" in found and "overlap" in found and "outside" in found


def test_keys_in_a_figure_are_its_own_except_the_clickers(visit):
    page = open_deck(visit, "01-sequences-and-the-rnn", "http")
    figure = show(page, "pulse")
    number, slider = place(page), figure.locator("input").first
    slider.press("ArrowRight")
    slider.press("Space")
    moved = slider.input_value()
    assert place(page) == number and float(moved) > 0.8
    slider.press("PageDown")
    assert place(page) == number + 1
    page.keyboard.press("PageUp")
    assert place(page) == number and slider.input_value() == moved

    figure.get_by_role("button", name="Latch").press("Space")
    assert place(page) == number and slider.input_value() == "1.5"
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    assert place(page) == number and slider.input_value() == "0.8"


def test_the_speakers_window_has_the_notes_and_turns_the_slides(visit):
    page = open_deck(visit, "02-vanishing-gradients")
    show(page, "gradientFlow")
    number = place(page)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    for frame in ("#current-slide iframe", "#upcoming-slide iframe"):
        opened.value.frame_locator(frame).locator("body.ready").wait_for(state="attached")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("Double the strength")
    opened.value.keyboard.press("PageDown")
    page.wait_for_function(f"Reveal.getIndices().h === {number + 1}")


@pytest.mark.parametrize(("name", "kind"), [("index", "agreement"), ([*OUTLINES][-1], "race")])
def test_training_fits_when_done_and_starts_afresh(visit, name, kind):
    page = open_deck(visit, name, viewport={"width": 1280, "height": 720})
    figure = show(page, kind)
    figure.get_by_role("button", name="Short").click()
    figure.get_by_role("button", name="Start").click()
    expect(figure.locator(".lw-progress")).to_contain_text("300 of 300", timeout=60_000)
    expect(figure.locator(".lw-reading")).not_to_contain_text("Training")
    assert page.evaluate(FAULTS) == []
    page.keyboard.press("PageUp")
    page.keyboard.press("PageDown")
    expect(figure.locator(".lw-progress")).to_contain_text("update 0 of")


def test_a_finger_draws_where_it_is_and_does_not_swipe(visit):
    page = open_deck(visit, "index", viewport={"width": 1280, "height": 720}, has_touch=True)
    figure = show(page, "pen")
    number = place(page)
    figure.get_by_role("button", name="Clear").click()
    pad = figure.locator(".lw-pad").bounding_box()
    screen = page.context.new_cdp_session(page)
    for kind, share in [("Start", 0.8), ("Move", 0.5), ("Move", 0.2), ("End", None)]:
        at = share and {"x": pad["x"] + share * pad["width"], "y": pad["y"] + pad["height"] / 4}
        touch = {"type": f"touch{kind}", "touchPoints": [at] if at else []}
        screen.send("Input.dispatchTouchEvent", touch)
    stroke = figure.locator(".lw-pad .ink")
    expect(stroke).to_have_attribute("d", "M0.600,0.500L0.600,0.500L-0.600,0.500")
    assert place(page) == number

    timeline = show(page, "timeline")
    for word in ("door", "house"):
        timeline.get_by_role("button", name=word).nth(1).click()
    expect(timeline.locator(".lw-reading")).to_contain_text("h = 0.76")
