/** The text as it was given, with one step of the reading marked on it. */

import { h, region } from "../dom.js";
import { count, directionOf, named, signed, t } from "../language.js";
import { card } from "../parts.js";

const WORDS_MARKED = 3000;
// A word is marked if it weighs at least this share of the heaviest one.
const FAINTEST = 0.12;
const STEPS = ["given", "chain", "stop", "stems", "weights"];

let step = "weights";

const reached = (name) => STEPS.indexOf(step) >= STEPS.indexOf(name);

function markWord(word, typed, heaviest) {
  const strength = Math.abs(word.contribution ?? 0) / heaviest;
  if (step === "weights" && strength >= FAINTEST) {
    const side = word.contribution > 0 ? "for" : "against";
    return h(`mark.${side}`, { "--strength": strength, title: signed(word.contribution) }, typed);
  }
  // A compiler's closing comment is left out like the chain, though it stands in the body.
  if (reached("chain") && word.role === "chain") return h("span.left-out", {}, typed);
  if (reached("stop") && word.role === "stop") return h("span.stop", {}, typed);
  if (step === "stems" && word.role === "term") return h("span.stemmed", { "data-stem": word.stem }, typed);
  return typed;
}

/** `points` are code points, since the server's offsets count those and not UTF-16 units. */
function marked(points, from, to, words, heaviest) {
  const pieces = [];
  let at = from;
  for (const word of words) {
    // One typed sign, such as a ligature, can stand for several words.
    if (word.start < at || word.end > to) continue;
    pieces.push(points.slice(at, word.start).join(""));
    pieces.push(markWord(word, points.slice(word.start, word.end).join(""), heaviest));
    at = word.end;
  }
  return [...pieces, points.slice(at, to).join("")];
}

function passage(reasons) {
  const points = [...(reasons.chain + reasons.body)];
  const cut = reached("chain") ? [...reasons.chain].length : 0;
  const words = reasons.words.slice(0, WORDS_MARKED);
  const heaviest = Math.max(Number.MIN_VALUE, ...words.map((word) => Math.abs(word.contribution ?? 0)));
  const dir = reasons.language ? directionOf(reasons.language) : "auto";
  const part = (kind, from, to) =>
    h(`p.scripture.${kind}`, { lang: reasons.language }, marked(points, from, to, words, heaviest));
  const title = (text) => cut > 0 && h("h3.note", {}, text);
  return h("div.passage", { dir, "data-step": step },
    title(t.chain), cut > 0 && part("chain", 0, cut),
    title(t.body), part("body", cut, points.length));
}

function chainRemark({ chain, words }) {
  const cut = [...chain].length;
  return words.some((word) => word.end <= cut && (word.contribution || word.role === "term")) ? t.chainRead : t.chainLeftOut;
}

function remark(reasons) {
  const among = (role) => count(reasons.words.filter((word) => word.role === role).length);
  const topic = reasons.topics.find(({ label }) => label === reasons.label);
  if (step === "given") return t.wordCount(count(reasons.words.length));
  if (step === "chain") return reasons.chain ? chainRemark(reasons) : t.noChain;
  if (step === "stop") {
    const weighed = reasons.words.some((word) => word.role === "stop" && word.contribution);
    return [t.stopCount(among("stop")), weighed && ` ${t.stopWeighed}`];
  }
  if (step === "stems") return t.termCount(among("term"));
  if (!topic) return t.nothingToWeigh;
  if (reasons.score === null) return t.notAdditive;
  return [
    h("mark.for", { "--strength": 0.6 }, t.markFor(named(topic))),
    h("mark.against", { "--strength": 0.6 }, t.markAgainst),
  ];
}

export function reading(reasons) {
  if (reasons.reason === "empty" && !reasons.words.length) return null;
  const stepper = region("div.stack", () => {
    const button = (name, place) => {
      const onclick = () => {
        step = name;
        stepper();
      };
      return h("li", {},
        h("button", { id: `step-${name}`, "aria-current": name === step && "step", onclick },
          h("span.ordinal", {}, place + 1), t.steps[name][0]));
    };
    return [
      h("ol.steps", {}, STEPS.map(button)),
      passage(reasons),
      h("div.tight.caption", {},
        h("p.row", {}, remark(reasons)),
        (step !== "weights" || reasons.score !== null) && h("p.note", {}, t.steps[step][1]),
        reasons.words.length > WORDS_MARKED && h("p.note", {}, t.firstWordsOnly(count(WORDS_MARKED)))),
    ];
  });
  return card("reading", t.howRead, stepper());
}
