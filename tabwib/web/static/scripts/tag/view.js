/** Tag a file. The server keeps nothing, so the page holds the file and sends it with each step. */

import { h, region } from "../dom.js";
import { Job } from "../job.js";
import { count, t } from "../language.js";
import { apart, card, field, fileButton, form, heading, modelField, notice, scrolling, select } from "../parts.js";
import { offer, upload } from "../requests.js";
import { Review } from "./review.js";
import { reviewView } from "./rows.js";

const OPTIONS = ["sheet", "header_row", "separator", "encoding"];

const state = { file: null, options: {}, columns: [], model: offer.models[0].name };

const mayDiscard = () => !tagged.value?.unsaved || confirm(t.discardCorrections);
addEventListener("beforeunload", (event) => tagged.value?.unsaved && event.preventDefault());

const result = region("div.stack", () => tagged.value && reviewView(tagged.value));

const tagged = new Job("tagging", (review) => {
  result();
  if (review) document.getElementById("rows-title")?.focus();
});

const outline = new Job("readingFile", (value) => {
  state.columns = value?.text_columns ?? [];
  chooser();
}, { mayBuild: false });

function open(file, options = {}) {
  if (!mayDiscard()) return;
  tagged.clear();
  Object.assign(state, { file, options });
  outline.clear();
  outline.run(async () => {
    // A copy, so that corrections can still be downloaded if the file changes on disk meanwhile.
    const copy = file.size > offer.upload_bytes ? file : new File([await file.arrayBuffer()], file.name);
    if (state.file === file) state.file = copy;
    return (await upload("outline", copy, options)).json();
  });
}

function tag() {
  if (!mayDiscard()) return;
  const { file } = state;
  const fields = { ...state.options, column: [...state.columns], model: state.model };
  tagged.clear();
  tagged.run(async () => new Review(file, fields, await (await upload("tag", file, fields)).json()));
}

function readingOptions() {
  const options = { ...state.options };
  const input = (name) =>
    field(t.options[name], h("input", {
      id: name, type: "text", dir: "auto", size: 12, value: options[name] ?? "", placeholder: t.automatic,
      oninput: (event) => (options[name] = event.target.value),
    }));
  const layouts = [["", t.automatic], ...Object.entries(t.layouts)];
  const layout = field(t.layout, select("layout", layouts, options.layout ?? "", (name) => (options.layout = name)));
  return h("details", { open: outline.failed || Object.values(options).some(Boolean) },
    h("summary", {}, t.readingOptions),
    form(".row.fields", () => open(state.file, options), OPTIONS.map(input), layout, h("button", { id: "read-again" }, t.readAgain)));
}

function preview({ columns, preview: rows }) {
  const cell = (text) => h("td", {}, h("div.clipped", { dir: "auto" }, text));
  return scrolling(t.preview,
    h("table.preview", {},
      h("thead", {}, h("tr", {}, columns.map((name) => h("th", { scope: "col" }, apart(name))))),
      h("tbody", {}, rows.map((row) => h("tr", {}, row.map(cell))))));
}

function settings({ columns }) {
  const column = (place, title, blank) =>
    field(title, select(`column-${place}`, [["", blank], ...columns.map((name) => [name, name])],
      state.columns[place] ?? "", (name) => (state.columns[place] = name), { required: place === 0 }), ".wide");
  return form(".row.fields", tag,
    column(0, t.textColumn, t.choose),
    columns.length > 1 && column(1, t.secondColumn, t.none),
    modelField("tag-model", state.model, (model) => (state.model = model)),
    h("button.primary", { id: "tag" }, t.tag));
}

const chooser = region("div", () => {
  const ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  };
  if (!state.file) {
    return h("div.card.drop", { ondragover: (event) => event.preventDefault(), ondrop },
      h("h2", {}, t.dropFile),
      fileButton("table", t.chooseFile, open),
      h("p.note", {}, t.formats(offer.upload_bytes / 1e6)),
      h("p.note", {}, t.notKept));
  }
  const table = outline.value;
  return card("file", apart(state.file.name),
    h("div.row.apart", {},
      h("p.note", {}, table && t.tableSize(count(table.rows), count(table.columns.length))),
      fileButton("table", t.anotherFile, open)),
    table && [table.notes.map(notice), preview(table), settings(table)],
    readingOptions());
});

export const tagView = () => [heading(t.tagTitle, t.tagLede), chooser(), outline.status(), tagged.status(), result()];
