/** The frame of the review and strategy pages: the masthead, the language, waiting and failing. */

import { cuckoo } from "../art/emblems.js";
import { h, toNodes } from "../dom.js";
import { Refusal, request, urlOf } from "../http.js";
import { chooseLanguage, language, loadPreferredLanguage, refusalText, t } from "../text.js";
import { followTheme } from "../theme.js";
import { Choice } from "./choice.js";

/** @typedef {import("../dom.js").Children} Children */
/** @typedef {{name: string, max_players: number}} Variant */
/** @typedef {{languages: Record<string, string>, variants: Variant[]}} Setup */
/** @typedef {() => {banner: Children, body: Children}} Content In the current language. */

const RETRY_MS = 2000;

/** Set up this device's theme and language. With no words to explain a failure, it tries again. */
export async function prepare() {
  followTheme();
  for (;;) {
    try {
      /** @type {Setup} */
      const setup = await request("api/setup");
      await loadPreferredLanguage(Object.keys(setup.languages));
      return setup;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export class Page {
  #languages;
  #titleKey;
  /** @type {Content} */
  #content;
  #loads = 0;
  #title = h("h1");
  #banner = h("div", { class: "banner" });
  #main = h("main");
  #language = new Choice("language", async (code) => {
    // If the catalog does not come, drawing again puts the choice back as it was.
    await chooseLanguage(code).catch(() => {});
    this.draw();
  });

  /**
   * @param {Setup} setup
   * @param {string} titleKey
   * @param {() => Children} banner What is under the title until there is something to show.
   */
  constructor(setup, titleKey, banner) {
    this.#languages = Object.entries(setup.languages).map(([lang, text]) => ({
      value: lang,
      text,
      lang,
    }));
    this.#titleKey = titleKey;
    this.#content = () => ({ banner: banner(), body: waiting() });
    this.#language.element.firstElementChild?.classList.add("unseen");
    const brand = h("a", { class: "brand", href: urlOf(".") }, cuckoo(), "Coucou");
    const masthead = h(
      "header",
      { class: "baize masthead" },
      brand,
      this.#language.element,
      this.#banner,
    );
    document.body.append(masthead, this.#main);
    this.draw();
  }

  /**
   * Show what `load` brings, or why it failed. A slow answer never replaces a later one.
   * @template Data
   * @param {() => Promise<Data>} load
   * @param {(data: Data) => ReturnType<Content>} present
   */
  async show(load, present) {
    const ticket = ++this.#loads;
    const before = this.#content;
    const content = await load().then(
      (data) => () => present(data),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        return () => ({ ...before(), body: failure(error, () => this.show(load, present)) });
      },
    );
    if (ticket !== this.#loads) return;
    this.#content = content;
    this.draw();
  }

  draw() {
    const { banner, body } = this.#content();
    const retrying = document.activeElement?.id === "retry";
    this.#title.textContent = t(this.#titleKey);
    document.title = `${t(this.#titleKey)} · Coucou`;
    this.#language.update(t("study.language"), this.#languages, language());
    refill(this.#banner, this.#title, banner);
    refill(this.#main, body);
    if (retrying) document.getElementById("retry")?.focus();
  }
}

/**
 * As `replaceChildren`, but a child that stays is never taken out, so it keeps the focus.
 * @param {Element} parent
 * @param {...Children} children
 */
function refill(parent, ...children) {
  const nodes = toNodes(children);
  for (const old of [...parent.childNodes]) if (!nodes.includes(old)) old.remove();
  for (const [index, node] of nodes.entries()) {
    if (node.parentNode !== parent) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

function waiting() {
  return h("p", { class: "panel notice waiting" }, cuckoo(), t("study.wait"));
}

/**
 * @param {Refusal} refusal
 * @param {() => unknown} retry
 */
function failure(refusal, retry) {
  return h(
    "div",
    { class: "panel notice" },
    cuckoo(),
    h("p", { class: "error", role: "alert" }, refusalText(refusal.code)),
    h("button", { id: "retry", class: "button", onclick: retry }, t("study.retry")),
  );
}
