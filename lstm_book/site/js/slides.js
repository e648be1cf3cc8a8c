// The entry of a deck's script. Without reveal.js, the deck stays one scrolling page.

const { Reveal, RevealNotes } = globalThis;
const SIZE = { width: 960, height: 540 }; // half of a projector's pixels: see slides.css
const FIELD = ":is(input, select, textarea, [role=application])";

// A picture goes under its words or beside them, whichever leaves it larger.
async function placePicture(sheet, image) {
  if (sheet.querySelector("pre, div.math")) return; // too wide for a column
  // Once an SVG is on the page, Safari gives the size of its box as its natural size.
  const copy = Object.assign(new Image(), { src: image.src });
  await new Promise((done) => Object.assign(copy, { onload: done, onerror: done }));
  const scale = () => Math.min(image.clientWidth / copy.width, image.clientHeight / copy.height);
  const stacked = scale();
  sheet.classList.add("beside");
  sheet.classList.toggle("beside", scale() > 1.05 * stacked);
}

// Other slides take the largest type that fits. One that needs less than the last must be split.
function chooseType(sheet) {
  const parts = [...sheet.querySelectorAll(".part")];
  const bottom = ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight;
  for (const size of [26, 24, 22, 20]) {
    sheet.style.fontSize = `${size}px`;
    const narrow = parts.every((part) => part.scrollWidth <= part.clientWidth);
    if (narrow && bottom(parts.at(-1)) < SIZE.height - 40) return;
  }
}

async function arrange(sheet) {
  const image = sheet.querySelector("figure img");
  if (image) await placePicture(sheet, image);
  else if (!sheet.matches(".cover, .live")) chooseType(sheet);
}

// A clicker sends these two keys, which a slider would take for itself.
function obeyClicker(event) {
  const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
  if (!turn || !event.target.closest?.(".lstm-widget")) return;
  event.preventDefault();
  event.stopPropagation();
  turn();
}

// A key from the speaker's window has no target.
const isForFigure = ({ key, target }) =>
  target?.matches?.(FIELD) ||
  (key === " " && target?.matches?.(".lstm-widget :is(button, summary)"));

// One step back from its answer, a figure is as it was left, so that the room can look again.
function arrive({ currentSlide, previousSlide }) {
  document.activeElement?.blur();
  if (previousSlide === currentSlide.nextElementSibling) return;
  for (const fold of currentSlide.querySelectorAll("details")) fold.open = false;
  currentSlide.querySelector(".lw-head button")?.click();
}

// A figure loads its model when it comes into view, and on paper each must have one.
async function loadModels() {
  for (const stage of document.querySelectorAll(".lw-stage[aria-busy]")) {
    stage.scrollIntoView();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  scrollTo(0, 0);
}

async function start() {
  await globalThis.MathJax.startup.promise;
  await document.fonts.ready;
  await Promise.all([...document.querySelectorAll(".sheet")].map(arrange));
  if (Reveal) {
    for (const figure of document.querySelectorAll(".lstm-widget"))
      figure.dataset.preventSwipe = "";
    for (const item of document.querySelectorAll(".part:not(.fragment) .points li + li"))
      item.classList.add("fragment");
    document.querySelector(".deck").classList.add("reveal");
    document.addEventListener("pdf-ready", loadModels);
    await Reveal.initialize({
      ...SIZE,
      margin: 0,
      maxScale: 10,
      center: false,
      controls: false,
      hash: true,
      slideNumber: "c/t",
      transition: "none",
      scrollActivationWidth: null,
      pdfSeparateFragments: false,
      pdfMaxPagesPerSlide: 1,
      keyboardCondition: (event) => !isForFigure(event),
      plugins: [RevealNotes],
    });
    Reveal.on("slidechanged", arrive);
    addEventListener("keydown", obeyClicker, true);
  }
  document.body.classList.add("ready");
}

addEventListener("load", start);
