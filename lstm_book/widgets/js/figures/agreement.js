// An RNN and an LSTM learn whether "is" or "are" comes next, from the same generated sentences.

import { dot, fixed, forward, html, msg, patch, plot, range } from "../core/index.js";
import { runner } from "../runner.js";
import {
  clippedAdam,
  lossAndGradient,
  makeOrthogonal,
  newModel,
  randomNumbers,
} from "../training.js";

const AGREEMENT = { batch: 16, updates: 300 };
const NOUNS = ["key", "keys", "door", "doors", "house", "houses"];
const PREPOSITIONS = ["to", "of", "near"];
const WORDS = ["The", "the", "fell.", ...PREPOSITIONS, ...NOUNS];
// About equal in parameters. Of the RNNs tried, this one learns the longest sentences.
const LEARNERS = {
  rnn: { hidden: 20, biases: [0], inputScale: 0.1, rate: 0.01 },
  lstm: { hidden: 8, biases: [5, -2, 0, 0], rate: 0.03 },
};

const oneHot = (words) => words.map((word) => WORDS.map((known) => Number(known === word)));

// The target is 1 for "are" and −1 for "is". A sentence of any length comes first,
// so that the subject cannot be found by its position.
function agreementExample(phrases, random) {
  const pick = (options) => options[Math.floor(random.uniform() * options.length)];
  const sentence = (fewest, most) => [
    "The",
    pick(NOUNS),
    ...range(pick(range(most + 1).slice(fewest))).flatMap(() => [
      pick(PREPOSITIONS),
      "the",
      pick(NOUNS),
    ]),
  ];
  const [earlier, last] = [sentence(0, 4), sentence(Math.round(0.6 * phrases), phrases)];
  return { xs: oneHot([...earlier, "fell.", ...last]), y: last[1].endsWith("s") ? 1 : -1 };
}

function* learnAgreement(models, { phrases, seed }, accuracy) {
  const random = randomNumbers(seed);
  const updates = Object.entries(LEARNERS).map(([kind, { hidden, biases, inputScale, rate }]) => {
    models[kind] = newModel(kind, hidden, biases, random, WORDS.length);
    if (inputScale) makeOrthogonal(models[kind], inputScale);
    return [kind, clippedAdam(models[kind], rate)];
  });
  for (let count = 0; count < AGREEMENT.updates; count++) {
    const examples = range(AGREEMENT.batch).map(() => agreementExample(phrases, random));
    const [batch, targets] = [examples.map(({ xs }) => xs), examples.map(({ y }) => y)];
    for (const [kind, update] of updates) {
      const { answers, grads } = yield* lossAndGradient(models[kind], batch, targets);
      update(grads);
      accuracy[kind].push(
        (100 * answers.filter((answer, k) => answer * targets[k] > 0).length) / batch.length,
      );
    }
  }
}

export default (stage, figure) => {
  let models;
  const kinds = Object.keys(LEARNERS);
  const run = runner(stage, figure, kinds, AGREEMENT.updates, (values, accuracy) => {
    models = {};
    return learnAgreement(models, values, accuracy);
  });
  const view = stage.appendChild(html("div"));

  const row = (name, attributes, words) =>
    html("div", { class: "lw-sentence" }, html("b", {}, name), html("p", attributes, words));

  function tinted(word, answer = 0, bold = false) {
    const style = `--share: ${Math.round(45 * Math.min(1, Math.abs(answer)))}%`;
    return html(
      bold ? "strong" : "span",
      { class: answer > 0 ? "tint-c" : "tint-u", style },
      `${word} `,
    );
  }

  // One sentence, with each word tinted by the answer that the network would give right after it.
  function reading(kind, words) {
    const model = models[kind];
    const answers = model
      ? forward(model, oneHot(words)).map(({ h }) => dot(model.head, [...h, 1]))
      : [];
    const verb = (answer) => (answer > 0 ? "are" : "is");
    const last = answers.at(-1);
    const right = verb(last) === (words[4] === "keys" ? "are" : "is");
    const end = model
      ? tinted(`→ ${verb(last)} ${right ? "✓" : "✗"}`, last, true)
      : html("span", {}, "→ ?");
    const text = words.map((word, t) => tinted(word, answers[t], t === 4));
    return row(msg(`networks.${kind}`), { "data-network": kind }, [text, end]);
  }

  function draw({ phrases, seed, subject }, width) {
    const { points, done, running } = run.show({ phrases, seed });
    const fillers = [
      "to the door",
      "of the house",
      "near the doors",
      "of the houses",
      "near the house",
    ];
    const words = `The door fell. The ${subject} ${range(phrases)
      .map((k) => fillers[k % 5])
      .join(" ")}`.split(" ");
    const chart = plot({
      width,
      height: 200,
      label: msg("agreement.label", { phrases, seed }),
      x: { label: msg("agreement.x_axis"), low: 0, high: AGREEMENT.updates },
      y: { label: msg("agreement.y_axis"), low: 30, high: 100 },
      series: [
        {
          name: msg("agreement.baseline"),
          points: [
            [0, 50],
            [AGREEMENT.updates, 50],
          ],
          tint: "h",
          thin: true,
        },
        { name: msg("networks.rnn"), points: points[0], tint: "o", dashed: true },
        { name: msg("networks.lstm"), points: points[1], tint: "f" },
      ],
    });
    const key = [
      tinted("“are”", 1),
      "\u2003",
      tinted("“is”", -1),
      "\u2003",
      tinted(msg("agreement.unsure")),
    ];
    patch(view, chart, row("", {}, key), ...kinds.map((kind) => reading(kind, words)));
    if (running) return msg("agreement.training");
    if (!points[1].length) return msg("agreement.ready", { count: 3 * phrases });
    const [rnn, lstm] = points.map((curve) => fixed(curve.at(-1)[1], 0));
    const result = msg("agreement.result", { count: 20 * AGREEMENT.batch, rnn, lstm });
    return done ? result : msg("agreement.paused", { result });
  }
  return Object.assign(draw, { stop: run.stop });
};
