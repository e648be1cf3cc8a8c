// A language model writes on from the reader's prompt, in slices short enough to keep the page alive.

figures.generator = withModel((stage, { get, set }, model) => {
  const LENGTH = 400;
  const [bars, typed, written] = [html("div"), html("strong"), html("span")];
  const page = html("div", { class: "lw-text", tabindex: 0, role: "region", "aria-label": "What the model wrote" }, typed, written);
  const again = button("Write another", () => set({ seed: get().seed + 1 }), { class: "lw-main" });
  stage.append(html("div", { class: "lw-pair" }, html("div", {}, html("p", { class: "lw-progress" }, "The next character"), bars), page));
  stage.append(html("div", { class: "lw-actions" }, again));
  const shown = (char) => ({ " ": "space", "\n": "new line" })[char] ?? char;
  const statesOf = textReader(model);
  let timer, settings;
  const stop = () => clearTimeout(timer);

  function write(state, { temperature, top_k: topK }, random, left) {
    const until = performance.now() + 8;
    let text = "";
    for (; left && (!text || performance.now() < until); left--) {
      const number = drawFrom(chances(nextScores(model, state), temperature, topK), random);
      text += model.tokens[number];
      state = readToken(model, number, state);
    }
    written.textContent += text;
    if (left) timer = setTimeout(write, 0, state, get(), random, left);
  }

  function draw(values) {
    const chars = characters(values.prompt);
    const problem = unreadable(model, chars);
    const changed = settings !== JSON.stringify(values);
    settings = JSON.stringify(values);
    if (changed) {
      stop();
      typed.textContent = chars.join("");
      written.textContent = "";
      bars.replaceChildren();
    }
    if (problem) return problem;
    const state = statesOf([".", "\n", ...chars]).at(-1); // a prompt starts a paragraph
    const p = chances(nextScores(model, state), values.temperature, values.top_k);
    const ranked = p.map((chance, k) => [shown(model.tokens[k]), chance]).sort((a, b) => b[1] - a[1]);
    bars.replaceChildren(chanceBars(ranked.slice(0, 8)));
    if (changed) timer = setTimeout(write, 0, state, values, randomNumbers(values.seed), LENGTH);
    const choices = Math.exp(-dot(p, p.map((chance) => Math.log(chance || 1))));
    return `The likeliest next character is “${ranked[0][0]}”, at ${fixed(100 * ranked[0][1], 0)}%. The choice is as open as one among ${fixed(choices, 1)} equals.`;
  }
  return Object.assign(draw, { stop });
});
