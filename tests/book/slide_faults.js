// What is wrong with the slide on the screen. Sizes are those on a screen 1920 pixels wide.
() => {
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  const frame = sheet.getBoundingClientRect();
  const unit = 1920 / frame.width;
  const faults = new Set();
  const all = (selector) => [...sheet.querySelectorAll(selector)];
  const seen = (node) => {
    for (let up = node; up; up = up.parentElement)
      if (getComputedStyle(up).clipPath !== "none") return false;
    return node.checkVisibility() && !node.closest("mjx-container *");
  };
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const boxOf = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  };
  // reveal.js rounds its scale, which can cost two pixels of the margin.
  if (!within(frame, new DOMRect(-2, -2, innerWidth + 4, innerHeight + 4))) faults.add("off the screen");

  for (const node of all("*").filter(seen)) {
    const words = [...node.childNodes].filter((child) => child.data?.trim());
    const field = node.matches("input, select, textarea");
    const name = node.textContent.slice(0, 40) || node.nodeName;
    const boxes = words.map(boxOf);
    if (field || node.matches("img, mjx-container")) boxes.push(node.getBoundingClientRect());
    if (!boxes.every((box) => !box.width || within(box, frame))) faults.add(`outside: ${name}`);
    if (!(words.length || field) || node.closest("sub, sup")) continue;
    const stage = node.closest(".lw-stage") ?? sheet;
    const matrix = node.getScreenCTM?.();
    const scale = matrix
      ? Math.hypot(matrix.a, matrix.b)
      : stage.getBoundingClientRect().width / stage.offsetWidth;
    const size = Number.parseFloat(getComputedStyle(node).fontSize) * scale * unit;
    const prose = node.matches(".part > p, .question p, figcaption span, .points p");
    if (size < (prose ? 35.9 : 23.9)) faults.add(`${size.toFixed(1)}px: ${name}`);
  }

  // A drawing's smallest text is 14 of its 560 units. A plot's is 9 points, at 220 dots an inch.
  for (const image of all("img")) {
    const { width, height } = image.getBoundingClientRect();
    const shown = unit * Math.min(width, (height * image.naturalWidth) / image.naturalHeight);
    const size = shown * (image.src.endsWith(".svg") ? 14 / 560 : 27.5 / image.naturalWidth);
    if (!(size >= 24)) faults.add(`${size.toFixed(1)}px: ${image.src}`);
  }

  for (const node of all(".part:not(:has(img, .lstm-widget)), .lw-work, .lw-editor, .lw-text").filter(seen))
    if (node.scrollWidth > node.clientWidth + 2 || node.scrollHeight > node.clientHeight + 6)
      faults.add(`overflows: ${node.className}`);
  const blocks = all(
    "h2, img, figcaption, .part > :is(p, pre), .lw-head, .lw-stage > *, .lw-buttons, .lw-controls, .lw-reading",
  ).filter((node) => seen(node) && node.offsetHeight !== 0);
  const areas = blocks.map((node) => (node.matches("img") ? node.getBoundingClientRect() : boxOf(node)));
  areas.forEach((a, j) => {
    areas.slice(0, j).forEach((b, k) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const [one, other] = [blocks[j], blocks[k]];
      // The stepper's fields cover its drawing on purpose.
      if (Math.min(across, down) * unit > 6 && !one.matches("details[open]") && !other.matches("details[open]"))
        faults.add(`overlap: ${one.className || one.nodeName}, ${other.className || other.nodeName}`);
    });
  });
  return [...faults];
}
