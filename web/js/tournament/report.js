import { get, sleep } from "../net/api.js";

/** @import {Tournament} from "./protocol.js" */

const RETRY_MS = 1000;

/**
 * Something that is read over HTTP and kept up to date. It makes one request at a time, and always
 * one for what was wanted last.
 * @template Reply
 */
export class Report {
  /** @type {Reply | undefined} */
  reply;
  hasFailed = false;
  /** @type {{path: string, key: unknown} | undefined} */
  #wanted;
  #isFetching = false;

  /** @param {() => unknown} onChange @param {() => boolean} isWanted */
  constructor(onChange, isWanted = () => true) {
    this.onChange = onChange;
    this.isWanted = isWanted;
  }

  /**
   * @param {Tournament} tournament @param {string} path
   * @param {unknown} key The answer is read again when this changes.
   * @param {number} [wait] Milliseconds before asking.
   */
  async follow({ code }, path, key, wait = 0) {
    if (path === this.#wanted?.path && key === this.#wanted.key) return;
    this.#wanted = { path, key };
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (let fetched; fetched !== this.#wanted && this.isWanted(); ) {
      await sleep(wait);
      /** @type {{path: string, key: unknown}} */
      const wanted = this.#wanted;
      const reply = await get(`tournaments/${code}/${wanted.path}`).catch(() => null);
      this.hasFailed = !reply || "message" in reply;
      if (!this.hasFailed) [this.reply, fetched] = [reply, wanted];
      this.onChange();
      if (this.hasFailed) await sleep(RETRY_MS);
    }
    this.#isFetching = false;
  }
}

/** It changes when the table does, and not with each pick or arrival. @param {Tournament} tournament */
export const tableKey = ({ number, phase, revealed_at, made_up_names, removals }) =>
  [number, phase === "over", revealed_at, made_up_names, removals].join();

/** A wait that spreads a hall's requests to 500 a second. @param {Tournament} tournament */
export const ownTurn = ({ players }) => Math.random() * players * 2;
