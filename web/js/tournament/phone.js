import { hasMadeUpName, settings } from "../device/settings.js";
import { root } from "../net/api.js";
import { reactions, rename, some } from "../room/actions.js";
import { text } from "../strings.js";
import { muteButton } from "../ui/bar.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { whenLoaded, withSheets } from "../ui/lazy.js";
import { measured } from "../ui/measure.js";
import { gestureActions, Row } from "../ui/row.js";
import { Field } from "./field.js";
import { Frame } from "./frame.js";
import { Hands, poseAfter } from "./hands.js";
import { hostLines, playerLines } from "./lines.js";
import { address, qrPicture } from "./poster.js";
import { stageName, words } from "./strings.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {Follower} from "./follower.js"
 * @import {Hand} from "./hands.js"
 * @import {Shown} from "./protocol.js"
 */

/** @param {(sheets: typeof import("./sheets.js")) => unknown} open */
const withOwnSheets = (open) => whenLoaded(import("./sheets.js"), open);

/** A player's screen, or the host's. */
export class Phone {
  /** @type {() => unknown} */
  #openMenu = () => {};
  #wasDue = false;
  #title = h("h1", {}, text.bar.connecting);
  #warning = h("div", { class: "above", role: "alert" });
  #hands = new Hands();
  #field = new Field();
  #invitation = h("div", { class: "board invitation" });
  #side = new Row("side");
  #dock = new Row("dock");
  frame = new Frame();

  constructor() {
    const { link, countdown, flourishes, caption } = this.frame;
    const menu = {
      class: "button bare",
      "aria-label": text.bar.menu,
      onclick: () => this.#openMenu(),
    };
    const layers = [this.#hands, this.#field, countdown, flourishes].map(({ element }) => element);
    for (const board of [this.#field.element, this.#invitation]) board.hidden = true;
    this.element = h(
      "main",
      { class: "page side-0 tournament" },
      h(
        "header",
        { class: "bar" },
        h("a", { class: "button bare", href: root, "aria-label": text.bar.home }, icon("home")),
        h("div", { class: "title" }, this.#title, link),
        muteButton(),
        h("button", menu, icon("menu")),
      ),
      h(
        "div",
        { class: "table" },
        this.#warning,
        measured(h("div", { class: "arena" }, this.#invitation, layers)),
      ),
      [caption, this.#side.element, this.#dock.element],
    );
  }

  /** @param {Shown} shown @param {Follower} follower */
  draw(shown, follower) {
    const { tournament, me, count, receipt } = shown;
    const { phase, code, champion } = tournament;
    const isHosting = me.host && (phase === "lobby" || !me.player || me.status === "next");
    const isOutside = isHosting || !me.player || me.status === "next";
    const boards = {
      invitation: this.#invitation,
      field: this.#field.element,
      hands: this.#hands.element,
    };
    /** @type {keyof typeof boards} */
    let board = "hands";
    if (phase === "lobby" && isHosting) board = "invitation";
    else if (phase !== "lobby" && isOutside && !champion) board = "field";
    for (const [name, element] of Object.entries(boards)) element.hidden = name !== board;
    if (board === "field") this.#field.draw(tournament);
    else if (board === "hands") this.#hands.draw(handsOf(shown), tournament.best_of);
    else if (!this.#invitation.firstChild) this.#invitation.append(qrPicture(code), address(code));

    set(this.element, { "data-phase": count ? "counting" : phase, "data-status": me.status });
    if (!shown.reveal || champion) this.#drawTitle(shown);
    if (receipt?.finding === "broken") {
      fill(this.#warning, h("p", { class: "warning" }, icon("warning"), text.notes.tampered));
    }
    this.frame.draw(shown, (isHosting ? hostLines : playerLines)(shown), follower.clock);
    this.#side.show(sideActions(shown, follower, isHosting));
    this.#dock.show(dockActions(shown, follower, isHosting));
    // The clock doesn't wait for someone who is still reading the last results.
    if (me.due && !this.#wasDue) document.querySelector("dialog")?.remove();
    this.#wasDue = me.due;
    this.#openMenu = () => withOwnSheets((sheets) => sheets.menu(shown, follower));
  }

  /** @param {Shown} shown */
  #drawTitle({ tournament: { phase, title, left, players }, me: { following } }) {
    const isUnderWay = phase === "playing" || phase === "paused";
    const name = title ? { name: title } : words.tournament;
    fill(
      this.#title,
      isUnderWay && following ? stageName(following.stage) : name,
      h("small", {}, isUnderWay ? words.left({ left, total: players }) : words.players(players)),
    );
  }
}

/** @param {Shown} shown @returns {Hand[]} */
function handsOf({ tournament, me, may, count, reveal, sending }) {
  const { following, opponent } = me;
  const { champion } = tournament;
  /** @param {import("./protocol.js").Person} person */
  const about = ({ player, label }) => ({
    label,
    isYou: player === me.player,
    isCrowned: player === champion?.player,
    fans: player === following?.player.player ? following.fans : 0,
  });
  if (reveal) {
    const { players, picks, point, scores } = reveal;
    return players.map((person, side) => ({
      ...about(person),
      pose: poseAfter(picks, point, side),
      gesture: picks[side],
      score: scores[side],
    }));
  }
  if (champion) return [{ ...about(champion), pose: "won", gesture: "scissors" }];
  if (!following) {
    const isNamed = may.includes("join") && !tournament.made_up_names && !hasMadeUpName();
    const label = me.label ?? (isNamed ? settings.name : "");
    const pose = me.out || me.no_entry ? "out" : me.player ? "won" : "waiting";
    return [{ label, isYou: !!label, pose, gesture: "paper" }];
  }
  const { player, against, scores } = following;
  if (!against) return [{ ...about(player), pose: "waiting" }];
  const seals = [me.seal && !sending, opponent?.seal];
  return [player, against].map((person, side) => ({
    ...about(person),
    pose: count ? "counting" : seals[side] ? "sealed" : "waiting",
    score: scores[side],
  }));
}

/**
 * @param {Shown} shown @param {Follower} follower @param {keyof typeof words.commands} type
 * @param {string} kind @returns {Action | false}
 */
function command({ may }, follower, type, kind) {
  // The server's made-up names are all different, which a browser's are not.
  const fields = type === "join" && !hasMadeUpName() ? { name: settings.name } : {};
  const run = () => follower.command(type, fields);
  return may.includes(type) && { id: type, label: words.commands[type], kind, once: true, run };
}

/** Going on without the missing puts them out, so it asks. @param {Shown} shown @param {Follower} follower @param {string} kind */
function resume(shown, follower, kind) {
  const action = command(shown, follower, "resume", kind);
  if (!action || shown.tournament.paused_by !== "silence") return action;
  const run = () => withOwnSheets((sheets) => sheets.goOn(follower));
  return !shown.me.due && { id: "go-on", label: words.goOn, kind, run };
}

/** The one thing that moves the event on, or holds it. @param {Shown} shown @param {Follower} follower @param {string} kind */
const nextStep = (shown, follower, kind) =>
  command(shown, follower, "start", `${kind} primary`) ||
  resume(shown, follower, `${kind} primary`) ||
  command(shown, follower, "rematch", `${kind} primary`) ||
  command(shown, follower, "pause", kind);

/** @param {Shown} shown @param {Follower} follower @param {boolean} isHosting @returns {Action[]} */
function dockActions(shown, follower, isHosting) {
  const { tournament, me, count, sending } = shown;
  if (isHosting) {
    const notYet = {
      id: "start",
      label: words.commands.start,
      kind: "large primary",
      idle: true,
      run() {},
    };
    return [nextStep(shown, follower, "large") || notYet];
  }
  if (me.status === "playing" || me.status === "waiting") {
    const isIdle = !me.due || sending || !!count;
    return gestureActions(tournament.gestures, (gesture) => follower.pick(gesture), isIdle);
  }
  const join = command(shown, follower, "join", "large primary");
  return join ? [join] : reactions(follower);
}

/** @param {Shown} shown @param {Follower} follower @param {boolean} isHosting @returns {Action[]} */
function sideActions(shown, follower, isHosting) {
  const { tournament, me, may, receipt } = shown;
  const { code, phase } = tournament;
  /** @param {"players" | "projector"} id @returns {Action} */
  const sheet = (id) => ({
    id,
    label: words.host[id],
    run: () => withOwnSheets((sheets) => sheets[id](code, follower)),
  });
  const results = phase === "over" && {
    id: "results",
    label: words.host.results,
    icon: "list",
    run: () => withOwnSheets((sheets) => sheets.results(shown)),
  };
  if (isHosting) {
    const join = phase === "lobby" && command(shown, follower, "join", "");
    const playToo = join && { ...join, label: words.playToo };
    return some(sheet("players"), results || sheet("projector"), playToo);
  }
  const isNaming = may.includes("rename") && (me.status === "entered" || me.status === "next");
  const until = me.player ? `#game-${tournament.number}` : "";
  const watch = () => location.assign(`${root}r/${code}/watch${until}`);
  const { last } = me;
  return some(
    receipt &&
      last &&
      !shown.count && {
        id: "receipt",
        name: text.actions.receipt,
        icon: { sound: "checked", unchecked: "unchecked", broken: "warning" }[receipt.finding],
        kind: `mark ${receipt.finding}`,
        run: () => withSheets((sheets) => sheets.receipt({ seats: last.players }, receipt)),
      },
    may.includes("join") && !tournament.made_up_names && ownName(),
    isNaming && {
      ...ownName(),
      run: () => withOwnSheets((sheets) => sheets.rename(shown, follower)),
    },
    (!me.player || me.status === "next") &&
      !results && {
        id: "watch",
        label: text.actions.justWatch,
        run: watch,
      },
    me.host && tournament.paused_by === "silence" && sheet("players"),
    nextStep(shown, follower, ""),
    results,
  );
}

/** @returns {Action} */
const ownName = () =>
  hasMadeUpName() ? { ...rename(), label: text.hints.name, name: text.hints.name } : rename();
