import { h } from "../dom.js";
import { language, named, t } from "../language.js";
import { apart, card } from "../parts.js";

const DIFFERENCES = 8;

export const isVerse = (reasons) => reasons.nearest.some((near) => near.reference);

function citation(filing) {
  const words = apart(language === "ar" ? filing.citation_ar : filing.citation);
  return h("strong", {}, filing.url ? h("a", { href: filing.url, target: "_blank", rel: "noreferrer" }, words) : words);
}

/** Where the corpus has this text, and the texts most like it. */
export function nearest(reasons) {
  const names = new Map(reasons.filed_under.map((topic) => [topic.label, named(topic)]));
  const place = (filing) => [
    citation(filing),
    !filing.reference && filing.book_en && apart(named(filing, "book")),
    filing.topic?.split("; ").map((label) => h("span.chip", {}, apart(names.get(label)))),
  ];
  const side = (words) => (words ? h("bdi.word", {}, words) : t.nothing);
  const difference = (one) =>
    h("li.note", {}, one.negation && h("strong", {}, t.negationDiffers, " "),
      t.yours, " ", side(one.typed), t.comma, t.theSource, " ", side(one.source));
  const neighbour = (near) =>
    h("li.tight", {},
      h("div.row.apart", {}, h("p.row", {}, place(near)), h("span.note", {}, t.matches[near.match])),
      near.differences.length > 0 && h("ul.tight", {},
        [...near.differences].sort((a, b) => b.negation - a.negation).slice(0, DIFFERENCES).map(difference),
        near.differences.length > DIFFERENCES && h("li.note", {}, t.moreDifferences(near.differences.length - DIFFERENCES))),
      h("p.scripture.quoted", { dir: "auto" }, near.text));
  const verses = isVerse(reasons);
  return [
    reasons.filings.length > 0 && card("filings", t.inCorpus,
      h("ul.tight", {}, reasons.filings.map((filing) => h("li.row", {}, place(filing)))),
      h("p.notice", {}, t.seenInTraining)),
    reasons.nearest.length > 0 && card("nearest", verses ? t.nearestVerses : t.nearestHadith,
      !verses && h("p.note", {}, t.nearestNote),
      h("ol.divided", {}, reasons.nearest.map(neighbour))),
  ];
}

/** What the search found, which opens the answer. A verse has a notice of its own. */
export function verdict(reasons) {
  const source = ["exact", "variant"].includes(reasons.match) && reasons.nearest.find((near) => near.match === reasons.match);
  const negated = source && source.differences.some((one) => one.negation);
  return reasons.match && !reasons.verses.length && h("p.notice", { id: "match" },
    t.verdicts[reasons.match], source && [" ", citation(source)], negated && [" · ", h("strong", {}, t.negationDiffers)]);
}
