import { classifyView } from "./classify/view.js";
import { h, region } from "./dom.js";
import { language, otherLanguage, switchLanguage, t } from "./language.js";
import { mapView } from "./map.js";
import { quranView } from "./quran/view.js";
import { referenceView } from "./reference.js";
import { tagView } from "./tag/view.js";

const VIEWS = { classify: classifyView, tag: tagView, map: mapView, quran: quranView, api: referenceView };

function currentView() {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? name : "classify";
}

const masthead = region("header.masthead", () => {
  const link = (name) =>
    h("a", { id: `to-${name}`, href: `#${name}`, "aria-current": name === currentView() && "page" }, t.views[name]);
  const onclick = () => {
    switchLanguage();
    draw();
  };
  return h("div.measure", {},
    h("button", { id: "skip", onclick: () => document.querySelector("main").focus() }, t.skip),
    h("a.brand", { href: "#classify" },
      h("img", { src: "static/icon.svg", alt: "" }),
      t.brand.map((name) => h("span", {}, name))),
    h("nav", {}, Object.keys(VIEWS).map(link)),
    h("button.small", { id: "language", lang: otherLanguage(), onclick }, t.otherLanguage));
});

const main = region("main.measure.stack", () => VIEWS[currentView()]());
const footer = region("footer", () =>
  h("p.measure.note", {}, t.disclaimer, " ", t.privacy, " ", t.quranText, " ",
    h("a", { href: "https://tanzil.net", rel: "noreferrer" }, "tanzil.net")));

function draw() {
  Object.assign(document.documentElement, { lang: language, dir: t.direction });
  document.title = `${t.views[currentView()]} · ${t.brand[0]}`;
  return [masthead(), main(), footer()];
}

document.body.append(...draw());
document.querySelector("main").tabIndex = -1;
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
});
