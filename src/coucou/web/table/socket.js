/** A websocket that notices when it has gone quiet, and comes back by itself. */

import { urlOf } from "../http.js";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 4000;
const CONNECT_WITHIN_MS = 12_000;
const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 3000;

export class Socket {
  /** @type {WebSocket | null} */
  #current = null;
  #failures = 0;
  #timer = 0;
  #ended = false;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {{opened(): void, heard(message: any): void, lost(): void}} listener
   */
  constructor(path, listener) {
    this.#url = urlOf(path).replace(/^http/, "ws");
    this.#listener = listener;
    this.#connect();
    // Phones sleep between turns, and wake to a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
  }

  /** @param {object} message Dropped unless the socket is open. */
  send(message) {
    if (this.#current?.readyState === WebSocket.OPEN) this.#current.send(JSON.stringify(message));
  }

  /**
   * Send, and replace the socket unless the server says something in time.
   * @param {object} message
   */
  ask(message, patience = ANSWER_WITHIN_MS) {
    if (this.#current?.readyState !== WebSocket.OPEN) return;
    this.send(message);
    this.#after(patience, () => this.#retry());
  }

  /** The server has let this socket in, so its loss is worth a quick retry. */
  accepted() {
    this.#failures = 0;
  }

  end() {
    this.#ended = true;
    this.#discard();
  }

  #connect() {
    this.#discard();
    const socket = new WebSocket(this.#url);
    this.#current = socket;
    socket.onopen = () => this.#listener.opened();
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      this.#after(PING_EVERY_MS, () => this.ask({ type: "ping" }));
      this.#listener.heard(JSON.parse(data));
    };
    this.#after(CONNECT_WITHIN_MS, () => this.#retry());
  }

  #retry() {
    this.#discard();
    const longest = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Spread out, since a restart loses every phone at the same instant.
    this.#after(longest * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.lost();
  }

  #wake() {
    if (this.#current?.readyState === WebSocket.OPEN) this.ask({ type: "resync" });
    else if (!this.#ended) this.#connect();
  }

  #discard() {
    clearTimeout(this.#timer);
    const socket = this.#current;
    this.#current = null;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  /**
   * @param {number} delay
   * @param {() => void} step It replaces the step that was due.
   */
  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }
}
