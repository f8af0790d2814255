/** What the review and the strategy page share: the masthead, the language, waiting and failing. */

import { cardFace } from "../art/cards.js";
import { cuckoo } from "../art/emblems.js";
import { h, toNodes } from "../dom.js";
import { Refusal, request, urlOf } from "../http.js";
import { chooseLanguage, language, loadPreferredLanguage, refusalText, t } from "../text.js";
import { followTheme } from "../theme.js";

/** @typedef {import("../dom.js").Children} Children */
/** @typedef {{name: string, max_players: number, pack: "auto" | number}} Variant */
/** @typedef {{languages: Record<string, string>, variants: Variant[]}} Setup */
/** @typedef {{banner?: Children, body: Children}} Content */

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
  #setup;
  #titleKey;
  #links;
  /** @type {() => Content} */
  #content = () => ({ body: h("p", { class: "panel notice waiting" }, cuckoo(), t("study.wait")) });
  #loads = 0;
  // It outlives every drawing, since a screen reader hears only a live region that changes.
  #news = h("p", { class: "unseen", role: "status" });
  #sheet = h("div");

  /**
   * @param {Setup} setup
   * @param {string} titleKey
   * @param {() => Children} [links] For the foot of the page, whatever it shows.
   */
  constructor(setup, titleKey, links = () => null) {
    this.#setup = setup;
    this.#titleKey = titleKey;
    this.#links = links;
    document.body.append(this.#sheet, this.#news);
    this.draw();
  }

  /**
   * Show what `load` brings, or why it failed. A slow answer never replaces a later one.
   * @template Data
   * @param {() => Promise<Data>} load
   * @param {(data: Data) => Content} content
   */
  async show(load, content) {
    const ticket = ++this.#loads;
    const loaded = await load().then(
      (data) => () => content(data),
      (error) => this.#failure(error, () => this.show(load, content)),
    );
    if (ticket !== this.#loads) return;
    this.#content = loaded;
    this.draw();
  }

  /** Draw everything again. The focus stays with the control of the same id. */
  draw() {
    const focused = document.activeElement?.id;
    const { banner, body } = this.#content();
    const links = toNodes([this.#links()]);
    document.title = `${t(this.#titleKey)} · Coucou`;
    this.#sheet.replaceChildren(
      h(
        "header",
        { class: "baize masthead" },
        h("a", { class: "brand", href: urlOf(".") }, cuckoo(), "Coucou"),
        this.#languages(),
        h("div", { class: "banner" }, h("h1", {}, t(this.#titleKey)), banner),
      ),
      h("main", {}, body, links.length > 0 && h("nav", { class: "row links" }, links)),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} retry
   * @returns {() => Content}
   */
  #failure(error, retry) {
    if (!(error instanceof Refusal)) throw error;
    this.#news.textContent = refusalText(error.code);
    const again = () => {
      this.#news.textContent = "";
      retry();
    };
    return () => ({
      body: h(
        "div",
        { class: "panel notice" },
        cuckoo(),
        h("p", { class: "error" }, refusalText(error.code)),
        h("button", { id: "retry", class: "button", onclick: again }, t("study.retry")),
      ),
    });
  }

  #languages() {
    const choices = Object.entries(this.#setup.languages);
    const field = choice("language", t("study.language"), choices, language(), async (code) => {
      // If the catalog does not come, drawing again puts the choice back as it was.
      await chooseLanguage(code).catch(() => {});
      this.draw();
    });
    field.querySelector("label")?.classList.add("unseen");
    for (const option of field.querySelectorAll("option")) option.lang = option.value;
    return field;
  }
}

/**
 * A labelled list to choose from.
 * @param {string} id
 * @param {string} label
 * @param {(string | number)[][]} choices A value and its words.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 */
export function choice(id, label, choices, chosen, choose) {
  const options = choices.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  const select = h("select", { id }, options);
  select.onchange = () => choose(select.value);
  return h("div", { class: "field" }, h("label", { for: id }, label), select);
}

/**
 * A panel with the words `study.TOPIC.title` and `study.TOPIC.about`.
 * @param {string} topic
 * @param {...Children} children
 */
export function section(topic, ...children) {
  return h(
    "section",
    { class: `panel stack ${topic}`, "aria-labelledby": topic },
    h("h2", { id: topic, class: "ruled" }, t(`study.${topic}.title`)),
    h("p", { class: "soft" }, t(`study.${topic}.about`)),
    ...children,
  );
}

/**
 * @param {string} card
 * @param {string} [name] For a screen reader.
 */
export function cardPicture(card, name = t(`card.${card}`)) {
  const face = cardFace(card, t(`rank.index.${card.slice(0, -1)}`));
  return h("span", { class: "card", role: "img", "aria-label": name }, face);
}

/** @param {number} share Of its track, from 0 to 1. */
export function bar(share) {
  return h("span", { class: "bar", style: { "--share": share } });
}
