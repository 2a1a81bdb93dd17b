/** Classify: one text, its topics, and the way from the one to the other. */

import { h, region } from "../dom.js";
import { Job } from "../job.js";
import { count, named, t } from "../language.js";
import { showOnMap } from "../map.js";
import { fileButton, form, heading, modelField } from "../parts.js";
import { get, offer, post, upload } from "../requests.js";
import { isVerse, nearest, verdict } from "./nearest.js";
import { ranking } from "./ranking.js";
import { reading } from "./reading.js";
import { cumulative, evidence } from "./weights.js";

// The ranker has eight books, and its table shows them all.
const TOPICS_ASKED = 8;

const state = { text: "", model: offer.models[0].name };
const builtIn = (name) => offer.models.find((model) => model.name === name).built_in;

const result = region("div.stack", () => {
  if (!answer.value) return primer();
  const { reasons, model } = answer.value;
  const text = reasons.chain + reasons.body;
  const explainLabel = (label) => classify({ text, model, label });
  const onMap = reasons.topics.length > 0 && reasons.language in t.mapLanguages && !isVerse(reasons) &&
    h("button.small", { id: "show-on-map", onclick: () => showOnMap(text, reasons.language) }, t.showOnMap);
  const verseButton = (title) => h("button.small", { id: "as-verse", onclick: () => readAsVerse(text) }, title);
  const verses = reasons.verses.map((verse) => `${named(verse, "book")} ${verse.reference}`).join(t.comma);
  // A free translation of a verse may not be recognised.
  const asVerse = !verses && model === "topics" && !reasons.chain && !reasons.filings.length && verseButton(t.asVerse);
  return [
    verdict(reasons),
    verses.length > 0 && h("div.notice.row.apart", { id: "is-verse" }, h("p", {}, t.isVerse(verses, reasons.match === "exact")), verseButton(t.seeThemes)),
    h("div.columns", {},
      ranking(reasons, explainLabel, (onMap || asVerse) && h("div.row", {}, onMap, asVerse)),
      h("div.stack", {}, reading(reasons), evidence(reasons), cumulative(reasons, !builtIn(model)))),
    nearest(reasons),
  ];
});

const answer = new Job("classifying", (value) => {
  const first = value?.reasons.topics[0];
  result();
  spoken.textContent = value ? (first ? named(first) : t.noTopic) : "";
});
const spoken = h("p.unseen", { role: "status" });

const opened = new Job("opening", (value) => {
  if (value) {
    Object.assign(state, { text: value.text, model: value.model ?? state.model });
    classify();
  }
  composer();
});

function classify(question = { ...state }) {
  answer.run(async () => ({
    reasons: await post("explain", { ...question, top: TOPICS_ASKED }),
    model: question.model,
  }));
}

function openExample(name) {
  opened.run(async () => {
    const { text, model } = await get(`examples/${name}`);
    return { text, model: builtIn(state.model) ? model : null };
  });
}

function openFile(file) {
  opened.run(async () => (await upload("text", file)).json());
}

function readAsVerse(text) {
  Object.assign(state, { text, model: "themes" });
  composer();
  document.getElementById("model").focus({ preventScroll: true });
  classify();
}

function chooseModel(model) {
  state.model = model;
  if (state.text) classify();
}

const composer = region("div", () => {
  const oninput = (event) => (state.text = event.target.value);
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && classify();
  const example = ([name, title]) =>
    h("button.small.round", { id: `example-${name}`, type: "button", onclick: () => openExample(name) }, title);
  return form(".card.composer", classify,
    h("textarea.scripture", {
      id: "text", dir: "auto", spellcheck: "false", value: state.text,
      "aria-label": t.text, placeholder: t.textHint, oninput, onkeydown,
    }),
    h("div.tight.actions", {},
      modelField("model", state.model, chooseModel),
      h("div.row", {}, h("button.primary", { id: "classify" }, t.classify), fileButton("open", t.openFile, openFile))),
    h("div.row", {}, h("span.note", {}, t.examplesTitle), Object.entries(t.examples).map(example)),
    opened.value?.rows > 1 && h("p.note", {}, t.firstRowOnly(count(opened.value.rows))));
});

function primer() {
  const step = ([title, caption], place) =>
    h("li.tight", {}, h("h3", {}, h("span.ordinal", {}, place + 1), title), h("p.note", {}, caption));
  return [
    h("ol.primer", {}, Object.values(t.steps).map(step)),
    builtIn(state.model) && h("p.note", {}, t.firstUse),
  ];
}

export const classifyView = () => [
  heading(t.classifyTitle, t.classifyLede), composer(), opened.status(), answer.status(), result(), spoken,
];
