import { hasMadeUpName, settings } from "../device/settings.js";
import {
  commandAction,
  gestureActions,
  idleStart,
  linkAction,
  nameAction,
  onDemand,
  reactions,
  receiptAction,
  some,
} from "../sheets/actions.js";
import { number, text } from "../strings.js";
import { fill, fitted, h, icon, set } from "../ui/dom.js";
import { address, bigQr } from "../ui/poster.js";
import { barButton, muteButton } from "../ui/shell.js";
import { ownTurn } from "./report.js";
import { poseAfter, TournamentScreen } from "./screen.js";
import {
  hostLines,
  nameOf,
  playerLines,
  progress,
  revealLines,
  stageName,
  standing,
  words,
} from "./wording.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {Person, Shown, State} from "./protocol.js"
 * @import {Contender} from "./screen.js"
 */

const ownSheets = onDemand(() => import("./sheets.js"));
const controls = onDemand(() => import("./controls.js"));

/** A player's screen, or the host's. */
export class Phone extends TournamentScreen {
  #invitation = h("div", { class: "board invitation" });
  #warning = h("div", { role: "alert" });
  #gained = h("p", { class: "banner gained" });
  #notes = h("div", { class: "notes" });

  constructor() {
    super();
    const openMenu = () => this.drawn && ownSheets.menu(this.drawn);
    const { hands, field, leaders, ceremony, countdown, effects } = this;
    const layers = [hands, field, leaders, ceremony, countdown, effects];
    this.element.classList.add("tournament");
    this.above.append(this.#warning, this.#notes);
    this.bar.append(muteButton(), barButton("menu", text.bar.menu, openMenu));
    this.arena.append(this.#invitation, this.#gained, ...layers.map(({ element }) => element));
    this.showBoard(null);
  }

  /** Only a host reads the table at each reveal. @param {State} newest */
  fetch({ tournament, me }) {
    this.ceremony.fetch(tournament, me.host ? 0 : ownTurn(tournament));
    if (me.host) this.leaders.fetch(tournament);
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { tournament, me, receipt, reveal } = shown;
    const isHosting = me.host && (tournament.phase === "lobby" || isOutside(shown));
    this.ceremony.follow(tournament);
    const isInSuspense = this.isInSuspense(tournament);
    let lines = (isHosting ? hostLines : playerLines)(shown);
    if (isInSuspense) {
      const isOnHands = reveal && !this.ceremony.isOnShow;
      lines = isOnHands ? revealLines(shown, reveal) : { headline: words.suspense };
    }

    if (!reveal || !this.drawn || shown.isForPoints || tournament.champion) this.#drawTitle(shown);
    if (receipt?.finding === "broken") {
      fill(this.#warning, h("p", { class: "warning" }, icon("warning"), text.notes.tampered));
    }
    const isLocked = me.host && tournament.locked;
    const lock = isLocked && h("p", { class: "note pictured" }, icon("lock"), words.host.locked);
    fill(this.#notes, standingOf(shown), lock);
    const gained = shown.revealing && shown.isForPoints && !this.ceremony.isOnShow && me.gained;
    fill(this.#gained, !!gained && h("b", {}, `+${number(gained)}`));
    this.#drawBoard(shown, isHosting, isInSuspense ? null : tournament.champion);
    // The clock doesn't wait for someone who is still reading the last results.
    if (me.due && !this.drawn?.me.due) document.querySelector("dialog")?.remove();
    if (this.drawn?.me.host && !me.host) controls.lost();
    this.drawAroundBoard(shown, lines, !!reveal);
    this.side.show(sideActions(shown, isHosting));
    this.dock.show(dockActions(shown, isHosting));
  }

  /** @param {Shown} shown @param {boolean} isHosting @param {Person | null} champion */
  #drawBoard(shown, isHosting, champion) {
    const { tournament, isForPoints } = shown;
    const { phase, code } = tournament;
    if (phase === "over" && this.ceremony.isOnShow) {
      this.showBoard(this.ceremony.element);
      this.ceremony.draw(tournament);
    } else if (phase === "lobby" && isHosting) {
      this.showBoard(this.#invitation);
      if (!this.#invitation.firstChild) this.#invitation.append(bigQr(code), address(code));
    } else if (isForPoints && isHosting) {
      this.showBoard(this.leaders.element);
      this.leaders.draw(shown);
    } else if (phase !== "lobby" && isOutside(shown) && !isForPoints && !tournament.champion) {
      this.showBoard(this.field.element);
      this.field.draw(tournament);
    } else {
      this.showBoard(this.hands.element);
      this.drawHands(handsOf(shown, champion), shown);
    }
  }

  /** @param {Shown} shown */
  #drawTitle(shown) {
    const { tournament, me, isForPoints } = shown;
    const soFar = progress(shown);
    const stage = soFar && !isForPoints && me.following && stageName(me.following.stage);
    this.showTitle(stage || nameOf(tournament), soFar || words.players(tournament.players));
  }
}

/** Whether they have no part in this game. @param {Shown} shown */
const isOutside = ({ me }) => !me.player || me.status === "next";

/** A player's place and points in Everyone plays. Before they have any, it says how to score. @param {Shown} shown */
function standingOf(shown) {
  const { tournament, me, isForPoints } = shown;
  if (tournament.format !== "everyone" || !progress(shown) || isOutside(shown)) return null;
  if (!me.place) return h("p", { class: "standing" }, words.standing.scoring);
  const moved = isForPoints ? me.moved : 0;
  const move = moved !== 0 && (moved > 0 ? "up" : "down");
  const place = set(fitted("span", "own-place", standing(me.place, moved)), { "data-move": move });
  return h("p", { class: "standing" }, place, h("span", {}, text.seat.points(me.points)));
}

/** @param {Shown} shown @param {Person | null} champion @returns {Contender[]} */
function handsOf({ tournament, me, may, count, reveal, sending }, champion) {
  const { following, opponent } = me;
  /** @param {Person} person */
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
  if (!following && !opponent) {
    const isNamed = may.includes("join") && !tournament.made_up_names && !hasMadeUpName();
    const label = me.label ?? (isNamed ? settings.name : "");
    const pose =
      me.out || me.no_entry || me.status === "away" ? "out" : me.player ? "won" : "waiting";
    return [{ label, isYou: !!label, pose, gesture: "paper" }];
  }
  const { player, against, scores } = following ?? {
    player: /** @type {Person} */ (me),
    against: opponent,
  };
  if (!against) return [{ ...about(player), pose: "waiting" }];
  const seals = [me.seal && !sending, opponent?.seal];
  return [player, against].map((person, side) => ({
    ...about(person),
    pose: count ? "counting" : seals[side] ? "sealed" : "waiting",
    score: scores?.[side],
  }));
}

/** @param {Shown} shown @param {keyof typeof words.commands} type @param {string} kind */
function command(shown, type, kind) {
  // The server's made-up names are all different, which a browser's are not.
  const fields = type === "join" && !hasMadeUpName() ? { name: settings.name } : {};
  return commandAction(shown, type, { label: words.commands[type], kind }, fields);
}

/** Going on without the missing puts them out, so it asks. @param {Shown} shown @param {string} kind */
function resume(shown, kind) {
  const action = command(shown, "resume", kind);
  if (!action || shown.tournament.paused_by !== "silence") return action;
  const run = () => ownSheets.goOn(shown);
  return !shown.me.due && { id: "go-on", label: words.goOn, kind, run };
}

/** The one thing that moves the event on, or holds it. @param {Shown} shown @param {string} kind */
const nextStep = (shown, kind) =>
  command(shown, "start", `${kind} primary`) ||
  resume(shown, `${kind} primary`) ||
  command(shown, "rematch", `${kind} primary`) ||
  command(shown, "pause", kind);

/** @param {Shown} shown @param {boolean} isHosting @returns {Action[]} */
function dockActions(shown, isHosting) {
  const { tournament, me, count, sending } = shown;
  if (isHosting) return [nextStep(shown, "large") || idleStart(words.commands.start)];
  if (me.status === "playing" || me.status === "waiting" || me.status === "sitting_out") {
    const isIdle = !me.due || sending || !!count;
    return gestureActions(shown.playback, tournament.gestures, isIdle);
  }
  const join = command(shown, "join", "large primary");
  if (!join) return reactions(shown);
  return [me.player ? { ...join, id: "back", label: words.phone.back } : join];
}

/** @param {Shown} shown @param {boolean} isHosting @returns {Action[]} */
function sideActions(shown, isHosting) {
  const { tournament, me, may, receipt } = shown;
  const { code, phase } = tournament;
  /** @param {"players" | "projector" | "results"} id @returns {Action} */
  const sheet = (id) => ({ id, label: words.host[id], run: () => ownSheets[id](shown) });
  const results = phase === "over" && { ...sheet("results"), icon: "list" };
  if (isHosting) {
    const run = () => ownSheets.playToo(shown);
    const playToo = phase === "lobby" &&
      may.includes("join") && { id: "join", label: words.playToo, run };
    return some(sheet("players"), results || sheet("projector"), playToo);
  }
  const isNaming = may.includes("rename") && (me.status === "entered" || me.status === "next");
  const until = me.player ? `#game-${tournament.number}` : "";
  return some(
    me.last && !shown.count && receiptAction(receipt, me.last.players),
    !me.player && may.includes("join") && !tournament.made_up_names && ownName(),
    isNaming && { ...ownName(), run: () => ownSheets.rename(shown) },
    isOutside(shown) && !results && linkAction("justWatch", `r/${code}/watch${until}`),
    me.host && tournament.paused_by === "silence" && sheet("players"),
    nextStep(shown, ""),
    results,
  );
}

/** @returns {Action} */
const ownName = () =>
  hasMadeUpName()
    ? { ...nameAction(), label: text.hints.name, name: text.hints.name }
    : nameAction();
