/** The tagged rows, a page at a time, with the count per topic and the download. */

import { h, region } from "../dom.js";
import { Job } from "../job.js";
import { count, language, named, percent, t } from "../language.js";
import { apart, bar, card, field, form, notice, select } from "../parts.js";
import { CHECKED, DOUBTFUL, EVERY, FORMATS } from "./review.js";

let review = null;

const nameOf = (label) => (label === "" ? t.noTopic : named(review.labels.get(label)));

function change(how) {
  how();
  counts();
  rows();
  command();
}

const counts = region("div", () => {
  const all = review.counts;
  const item = ([label, number], place) => {
    const pressed = label === review.only;
    const onclick = () => change(() => review.list(EVERY, pressed ? null : label));
    return h("li", {},
      h("button.topic", { id: `count-${place}`, "aria-pressed": String(pressed), onclick },
        h("span", {}, apart(nameOf(label))), h("span.number", {}, count(number)), bar(number / all[0][1])));
  };
  return card("counts", t.rowsPerTopic, h("ul.topics.counts", {}, all.map(item)));
});

function tableRow(row) {
  const corrected = review.corrections.has(row.row);
  const correct = (label) => change(() => review.choose(row, label));
  const suggestion = ({ label, probability }, place) =>
    h("button.small.round", {
      id: `row-${row.row}-${place}`, onclick: () => correct(label),
      "aria-pressed": String(corrected && label === review.topic(row)),
    }, apart(nameOf(label)), label && h("span.number.note", {}, percent(probability)));
  const labels = [...review.labels.keys()].map((label) => [label, nameOf(label)]);
  labels.sort((a, b) => a[1].localeCompare(b[1], language));
  const options = [...labels, ["", t.noTopic]];
  return h("li.tight", { "data-row": row.row },
    h("div.row.apart", {},
      h("p.row", {},
        h("strong", {}, t.row(count(row.row))),
        corrected ? h("span.chip.done", {}, t.checked) : row.review && h("span.chip.doubt", {}, t.doubtful),
        corrected && h("button.small", { onclick: () => undo(row) }, t.undo)),
      select(`row-${row.row}`, options, review.topic(row), correct, { "aria-label": t.topicOfRow(row.row) })),
    row.texts.map((text) => text && h("p.scripture.quoted", { dir: "auto" }, text)),
    h("div.row", {},
      (row.topics.length ? row.topics : [{ label: "" }]).map(suggestion),
      row.reason && h("span.note", {}, t.reasons[row.reason])),
    review.topic(row) && otherTopics(row, labels));
}

function otherTopics(row, options) {
  const chosen = review.topics(row);
  const set = (labels) => {
    change(() => review.correct(row, labels));
    document.getElementById(`also-${row.row}`).focus();
  };
  const other = (label) =>
    h("button.small.round", {
      "aria-label": t.removeTopic(nameOf(label)), onclick: () => set(chosen.filter((each) => each !== label)),
    }, apart(nameOf(label)), "×");
  const unused = options.filter(([label]) => !chosen.includes(label));
  return h("div.row.also", {},
    h("span.note", {}, t.also),
    chosen.slice(1).map(other),
    select(`also-${row.row}`, [["", t.addTopic], ...unused], "", (label) => set([...chosen, label]), { "aria-label": t.addTopic }));
}

function undo(row) {
  change(() => review.undo(row));
  document.getElementById(`row-${row.row}`).focus();
}

function pager() {
  const turn = (id, title, page) => {
    const onclick = () => {
      change(() => (review.page = page));
      document.getElementById("rows-title").focus();
    };
    return h("button", { id, disabled: page < 0 || page >= review.pages, onclick }, title);
  };
  return h("div.row.apart", {},
    turn("previous", t.previous, review.page - 1),
    h("span.note", {}, t.page(count(review.page + 1), count(review.pages))),
    turn("next", t.next, review.page + 1));
}

const rows = region("div", () => {
  const filter = (kind) =>
    h("button.small", {
      id: `list-${kind}`, "aria-pressed": String(kind === review.kind && review.only === null),
      onclick: () => change(() => review.list(kind)),
    }, t.lists[kind]);
  return card("rows", review.only === null ? t.checkRows : apart(nameOf(review.only)),
    h("div.row.apart", {},
      h("div.row", {}, [DOUBTFUL, EVERY, CHECKED].map(filter)),
      h("p", { id: "progress" }, t.progress(count(review.unchecked), count(review.corrections.size)))),
    h("p.note", {}, t.checkHint),
    review.notes.map(notice),
    review.listed.length ? h("ol.divided", {}, review.shown.map(tableRow)) : h("p", {}, t.noRows),
    review.pages > 1 && pager());
});

const notes = region("div.tight", () => saved.value?.notes.map(notice));

const saved = new Job("writingFile", (file) => {
  notes();
  if (!file) return;
  const href = URL.createObjectURL(file.content);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}, { mayBuild: false });

const command = region("code.command", () => review.trainCommand.map((part) => [h("span", {}, part), " "]));

function download() {
  const formats = FORMATS.map((format) => [format, format.toUpperCase()]);
  const choose = (format) => {
    review.format = format;
    command();
  };
  return card("save", t.downloadTitle,
    form(".row.fields", () => saved.run(() => review.download()),
      field(t.format, select("format", formats, review.format, choose)),
      h("button.primary", { id: "download" }, t.download)),
    saved.status(),
    notes(),
    h("p.note", {}, t.downloadNote),
    command());
}

export function reviewView(current) {
  if (current !== review) saved.clear();
  review = current;
  return h("div.columns", {}, h("div.stack", {}, download(), counts()), rows());
}
