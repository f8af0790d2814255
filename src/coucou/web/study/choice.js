import { h } from "../dom.js";

/** A labelled list to choose from. It changes in place, so that the focus never has to move. */
export class Choice {
  #label;
  #select;

  /**
   * @param {string} id
   * @param {(value: string) => unknown} choose
   */
  constructor(id, choose) {
    this.#label = h("label", { for: id });
    this.#select = h("select", { id });
    this.#select.onchange = () => choose(this.#select.value);
    this.element = h("div", { class: `field ${id}` }, this.#label, this.#select);
  }

  /**
   * @param {string} label
   * @param {{value: string | number, text: string, lang?: string}[]} options
   * @param {string | number} chosen
   */
  update(label, options, chosen) {
    this.#label.textContent = label;
    this.#select.length = options.length;
    for (const [index, option] of options.entries()) Object.assign(this.#select[index], option);
    this.#select.value = `${chosen}`;
  }
}
