/** A line that someone types and sends, and the reason if it was refused. */

import { h } from "../dom.js";
import { Refusal } from "../http.js";
import { refusalText } from "../text.js";
import { field } from "./controls.js";
import { redraw } from "./screen.js";

/** @typedef {(text: string) => Promise<unknown>} Send */

export class Entry {
  /** @type {string | null} */
  refusal = null;
  #sending = false;

  /** @param {string} id */
  constructor(id, text = "") {
    this.id = id;
    this.text = text;
  }

  /**
   * @param {string} label
   * @param {import("../dom.js").Props} [props]
   */
  field(label, props) {
    const input = h("input", {
      value: this.text,
      dir: "auto",
      maxlength: 1000,
      autocomplete: "off",
      spellcheck: "false",
      "aria-invalid": this.refusal !== null,
      "aria-describedby": this.refusal && `${this.id}-refusal`,
      oninput: (event) => {
        this.text = event.target.value;
      },
      ...props,
    });
    return field(this.id, label, input);
  }

  /**
   * @param {Send} send
   * @param {...import("../dom.js").Children} children
   */
  form(send, ...children) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit(send);
    };
    const alert = { id: `${this.id}-refusal`, class: "error", role: "alert" };
    const refusal = this.refusal && h("p", alert, refusalText(this.refusal));
    return h("form", { class: "stack", "data-key": this.id, onsubmit }, ...children, refusal);
  }

  /** @param {Send} send */
  async submit(send) {
    if (this.#sending) return;
    this.#sending = true;
    this.refusal = null;
    redraw();
    try {
      await send(this.text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error.code;
    } finally {
      this.#sending = false;
      redraw();
    }
  }
}
