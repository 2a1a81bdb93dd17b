/** Pieces that several views are made of. */

import { h } from "./dom.js";
import { named, percent, t } from "./language.js";
import { offer } from "./requests.js";

export const heading = (title, lede) => h("header.tight", {}, h("h1", {}, title), h("p.lede", {}, lede));

export const card = (id, title, ...content) =>
  h("section.card", { id, "aria-labelledby": `${id}-title` }, h("h2", { id: `${id}-title`, tabindex: -1 }, title), content);

export const field = (title, control, kind = "") => h(`label.field${kind}`, {}, h("span", {}, title), control);

export const bar = (share) => h("span.bar", { "--share": share, "aria-hidden": "true" });

/** A label or a word, which may run in the other direction from the sentence around it. */
export const apart = (text) => h("bdi", {}, text);

/** One of the server's notes, which come in English. */
export function notice(note) {
  const [pattern, worded] = t.notes.find(([known]) => known.test(note)) ?? [];
  const parts = pattern && note.match(pattern).slice(1).map((part) => `\u2068${part}\u2069`);
  return pattern ? h("p.notice", {}, worded(...parts)) : h("p.notice", { dir: "ltr", lang: "en" }, note);
}

export const predicted = (topic) =>
  h("span.chip.predicted", {}, apart(named(topic)), h("span.number", {}, percent(topic.probability)));

/** `options` are `[value, title]` pairs. */
export function select(id, options, chosen, choose, attributes = {}) {
  const onchange = (event) => choose(event.target.value);
  const items = options.map(([value, title]) => h("option", { value }, title));
  return h("select", { id, value: chosen, onchange, ...attributes }, items);
}

export function modelField(id, chosen, choose) {
  const options = offer.models.map((model) => [model.name, model.built_in ? t.models[model.name] : model.title]);
  return field(t.model, select(id, options, chosen, choose));
}

export function fileButton(id, title, open) {
  const onchange = ({ target }) => {
    if (target.files.length) open(target.files[0]);
    // Otherwise choosing the same file again, after mending it, would do nothing.
    target.value = "";
  };
  return h("label.button", {}, h("input.unseen", { id, type: "file", onchange }), title);
}

export function form(selector, submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit }, content);
}

/** A wide table scrolls by itself, by keyboard too, and leaves the page still. */
export const scrolling = (title, table) => h("div.scroll", { tabindex: 0, role: "region", "aria-label": title }, table);
