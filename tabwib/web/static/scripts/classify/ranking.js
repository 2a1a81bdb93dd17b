import { h } from "../dom.js";
import { named, otherLanguage, percent, t } from "../language.js";
import { apart, bar, card } from "../parts.js";

const SHOWN = 5;

/** The likeliest topics. Pressing one asks for the words for and against it. */
export function ranking(reasons, explainLabel, ...extras) {
  if (!reasons.topics.length) {
    return card("ranking", t.noTopic, h("p", {}, t.reasons[reasons.reason]));
  }
  const item = (topic, place) => {
    const other = named(topic, "name", otherLanguage());
    const onclick = () => explainLabel(topic.label);
    return h("li", {},
      h("button.topic", { id: `topic-${place}`, "aria-pressed": String(topic.label === reasons.label), onclick },
        h("span.name", {}, apart(named(topic))),
        h("span.number", {}, percent(topic.probability)),
        h("span.note", {},
          other !== named(topic) && h("bdi", { lang: otherLanguage() }, other),
          place > 0 && topic.chosen && h("span.chip.predicted", {}, t.alsoBelongs)),
        bar(topic.probability)));
  };
  const { book } = reasons;
  return card("ranking", t.suggestedTopics,
    reasons.review && h("p.notice", {}, t.doubtfulAnswer),
    h("ol.topics", {}, reasons.topics.filter((topic, place) => place < SHOWN || topic.chosen).map(item)),
    book && h("div.tight.book", {},
      h("span.note", {}, book.known ? t.realBook : t.likeliestBook),
      h("p.row.apart", {}, apart(named(book, "title")))),
    reasons.score !== null && h("p.note", {}, t.rankingNote),
    extras);
}
