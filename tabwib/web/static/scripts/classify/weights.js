/** The arithmetic of an additive model: words for, words against, and the running totals. */

import { h } from "../dom.js";
import { count, named, signed, t } from "../language.js";
import { apart, bar, card, scrolling } from "../parts.js";

const ROWS_SHOWN = 300;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function evidence(reasons) {
  const topic = reasons.topics.find(({ label }) => label === reasons.label);
  if (!topic || reasons.score === null) return null;
  const heaviest = Math.max(...[...reasons.words_for, ...reasons.words_against].map(([, weight]) => Math.abs(weight)));
  const item = ([typed, weight]) =>
    h("li", {}, h("bdi.word", {}, typed), bar(Math.abs(weight) / heaviest), h("span.number", {}, signed(weight)));
  const side = (kind, title, words) =>
    h(`div.tight.${kind}`, {},
      h("h3", {}, title),
      words.length ? h("ol.weighed", {}, words.map(item)) : h("p.note", {}, t.none));
  const contributions = reasons.words.map((word) => word.contribution ?? 0);
  const vote = reasons.votes[reasons.label] ?? 0;
  const term = (title, value) => h("div", {}, h("dt.note", {}, title), h("dd.number", {}, signed(value)));
  return card("evidence", t.why(named(topic)),
    h("div.sides", {}, side("for", t.wordsFor, reasons.words_for), side("against", t.wordsAgainst, reasons.words_against)),
    h("dl.sum", {},
      term(t.bias, reasons.bias - vote),
      vote > 0 && term(t.fromSources, vote),
      term(t.allFor, sum(contributions.filter((weight) => weight > 0))),
      term(t.allAgainst, sum(contributions.filter((weight) => weight < 0))),
      term(t.score, reasons.score)));
}

export function cumulative(reasons, open) {
  const { topics } = reasons;
  if (!topics.length || reasons.score === null) return null;
  const words = reasons.words.filter((word) => Object.values(word.weights).some(Boolean));
  const scores = topics.map(({ label }) => reasons.cumulative[label]);
  let totals = topics.map(({ label }, i) => scores[i] - sum(words.map((word) => word.weights[label])));
  const row = (title, values) => {
    const best = Math.max(...values);
    const level = best - Math.min(...values) < 1e-6;
    const cell = (value) => h(value === best && !level ? "td.number.leads" : "td.number", {}, signed(value));
    return h("tr", {}, h("th", { scope: "row" }, title), values.map(cell));
  };
  const votes = topics.map(({ label }) => reasons.votes[label] ?? 0);
  const rows = [row(t.bias, totals.map((total, i) => total - votes[i]))];
  if (votes.some(Boolean)) rows.push(row(t.fromSources, totals));
  for (const word of words.slice(0, ROWS_SHOWN)) {
    totals = topics.map(({ label }, i) => totals[i] + word.weights[label]);
    rows.push(row(h("span.pair", {}, h("bdi.word", {}, word.typed), h("bdi.note", {}, word.stem)), totals));
  }
  const columns = topics.map((topic) => h("th.number", { scope: "col" }, apart(named(topic))));
  return h("details.card", { id: "cumulative", open },
    h("summary", {}, t.cumulativeTitle),
    h("p.note", {}, t.cumulativeNote, words.length > ROWS_SHOWN && ` ${t.firstWordsOnly(count(ROWS_SHOWN))}`),
    scrolling(t.cumulativeTitle,
      h("table", {},
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t.wordAndStem), columns)),
        h("tbody", {}, rows),
        h("tfoot", {}, row(t.score, scores)))));
}
