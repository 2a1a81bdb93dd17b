import ar from "./wording/ar.js";
import en from "./wording/en.js";

const WORDING = { ar, en };
const asked = new URLSearchParams(location.search).get("lang");
// Unlike local storage, a cookie fails quietly in a browser that blocks it.
const remembered = document.cookie.match(/\btabwib-language=(\w+)/)?.[1];
const preferred = [asked, remembered, navigator.language.slice(0, 2)];

export let language = preferred.find((code) => Object.hasOwn(WORDING, code)) ?? "en";
export let t = WORDING[language];

export const otherLanguage = () => (language === "ar" ? "en" : "ar");

/** Of a text's language, which need not be one that the page speaks. */
export const directionOf = (code) => (new Intl.Locale(code).maximize().script === "Arab" ? "rtl" : "ltr");

export function switchLanguage() {
  language = otherLanguage();
  t = WORDING[language];
  document.cookie = `tabwib-language=${language}; max-age=31536000; samesite=strict`;
  const address = new URL(location);
  address.searchParams.set("lang", language);
  history.replaceState(null, "", address);
}

/** The field `name_ar` or `name_en` of `thing`, whichever the reader reads. */
export const named = (thing, field = "name", code = language) => thing[`${field}_${code}`];

// Both interfaces use the same digits as the API and the downloaded files.
const format = (options) => new Intl.NumberFormat("en", options).format;
const wholePercent = format({ style: "percent" });
const leftToRight = (text) => `\u2066${text}\u2069`;

export const count = format({});

export function signed(value) {
  const size = Math.abs(value).toFixed(3);
  return leftToRight(Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`);
}

/** A model is never certain, so rounding does not make it look so. */
export const percent = (share) =>
  leftToRight(share > 0.99 ? ">99%" : share < 0.005 ? "<1%" : wholePercent(share));
