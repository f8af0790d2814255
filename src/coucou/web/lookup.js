/** Something that a drawing needs from the server. Drawing asks for it, and its coming redraws. */

import { redrawSoon } from "./ui/screen.js";

const RETRY_MS = 3000;

/** @template Answer */
export class Lookup {
  /** @type {Answer | undefined} The last answer that came, perhaps to an earlier question. */
  latest;
  /** @type {{question?: unknown, answer?: Answer, fault?: string}} */
  #asked = {};

  /**
   * What has come for this question so far. It is asked once, or again a while after a failure.
   * @param {unknown} question
   * @param {() => Promise<Answer>} ask Rejected with a `Rejection`, whose code is the `fault`.
   * @param {(answer: Answer) => void} [heard] Not told an answer that is no longer wanted.
   */
  get(question, ask, heard) {
    if (question === this.#asked.question) return this.#asked;
    this.#asked = { question };
    const asked = this.#asked;
    /** @param {Answer} answer */
    const take = (answer) => {
      if (asked !== this.#asked) return;
      heard?.(answer);
      asked.answer = this.latest = answer;
    };
    /** @param {import("./http.js").Rejection} rejection */
    const fail = ({ code }) => {
      asked.fault = code;
      setTimeout(() => {
        asked.question = undefined;
        redrawSoon();
      }, RETRY_MS);
    };
    ask()
      .then(take, fail)
      .then(() => redrawSoon());
    return asked;
  }

  /** The next `get` asks again. */
  forget() {
    this.#asked = {};
    this.latest = undefined;
  }
}
