// Keep Sphinx's search to the prose.
/* global Documentation, Search, _highlightText */

import { attempt } from "./store.js";
import { LANGUAGE, WORDS, say } from "./words.js";

const TERMS = "sphinx_highlight_terms"; // where the search page leaves its words for the next one
const PARTICLE =
  "(?:에서|에게|으로|부터|까지|보다|처럼|마다|이란|이나|입니다|[은는이가을를의에와과도만로란])[은는도의]?";

export function mendSearch() {
  if (typeof Search !== "undefined") return [quoteProse(), LANGUAGE === "ko" && searchKorean()];
  // Sphinx would mark the words everywhere, and that breaks labs, editors and formulas.
  let terms = "";
  attempt(() => ((terms = localStorage.getItem(TERMS) ?? ""), localStorage.removeItem(TERMS)));
  const texts = [...document.querySelectorAll("article :is(p, h2, h3), article p :is(em, strong)")]
    .flatMap((element) => (element.closest(".cell") ? [] : [...element.childNodes]))
    .filter((node) => node.nodeType === Node.TEXT_NODE);
  const stems = terms.toLowerCase().replace(/(?<=\w{4})(ing|ed|es|s|e)\b/g, ""); // as search goes by
  for (const term of stems.match(/\S+/g) ?? [])
    texts.forEach((text) => _highlightText(text, term, "highlighted"));
}

export function showFirstMatch() {
  const found = [...document.querySelectorAll("article .highlighted")];
  const first = found.find((mark) => !mark.closest("details:not([open])"));
  if (!location.hash) first?.scrollIntoView({ block: "center", behavior: "instant" });
}

// Or it would quote imports, and each formula three times: as it shows, as MathML and as TeX.
function quoteProse() {
  const toText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    page.querySelectorAll("math, .cell, noscript").forEach((part) => part.remove());
    return toText(page.documentElement.outerHTML, anchor);
  };
}

// The index has each word with its particle. So a query loses its own, and then matches any.
function searchKorean() {
  const { query, performTermsSearch: find } = Search;
  // 정확도 only seems to end in one, as 정확도가 shows.
  const isNoun = (word) =>
    [..."이가을를"].some((it) => Object.hasOwn(Search._index.terms, word + it));
  const ending = new RegExp(`(?<=[가-힣]{2}|\\w)${PARTICLE}$`);
  const stem = (word) => (isNoun(word) ? word : word.replace(ending, ""));
  Search.query = (text) => query(text.normalize().replace(/[\w가-힣]+/g, stem));
  Search.performTermsSearch = (words, excluded) => {
    for (const table of [Search._index.terms, Search._index.titleterms])
      for (const word of [...words].filter((word) => /^[가-힣]+$/.test(word))) {
        const form = new RegExp(word.length > 1 ? word : `^${word}(${PARTICLE})?$`);
        table[word] = Object.keys(table).flatMap((term) => (form.test(term) ? table[term] : []));
      }
    // Sphinx takes a word of two letters for one that a page may lack.
    const pages = [...words].map((word) => find(new Set([word]), excluded).map(([name]) => name));
    return find(words, excluded).filter(([name]) => pages.every((names) => names.includes(name)));
  };
  // Its own Korean lacks the count, and speaks of categories that this search has not.
  const { gettext } = Documentation;
  Documentation.gettext = (text) =>
    text.startsWith("Your search") ? WORDS.noMatch : gettext(text);
  Documentation.ngettext = (_one, _several, count) => say(WORDS.found, { count });
}
