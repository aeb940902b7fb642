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
import { text } from "../strings.js";
import { fill, h, icon, set } from "../ui/dom.js";
import { address, bigQr } from "../ui/poster.js";
import { barButton, muteButton } from "../ui/shell.js";
import { poseAfter, TournamentScreen } from "./screen.js";
import { hostLines, nameOf, playerLines, stageName, stillIn, words } from "./wording.js";

/**
 * @import {Action} from "../ui/row.js"
 * @import {Person, Shown} from "./protocol.js"
 * @import {Contender} from "./screen.js"
 */

const ownSheets = onDemand(() => import("./sheets.js"));

/** A player's screen, or the host's. */
export class Phone extends TournamentScreen {
  #invitation = h("div", { class: "board invitation" });

  constructor() {
    super();
    const openMenu = () => this.drawn && ownSheets.menu(this.drawn);
    const layers = [this.hands, this.field, this.countdown, this.effects];
    this.element.classList.add("tournament");
    set(this.above, { role: "alert" });
    this.bar.append(muteButton(), barButton("menu", text.bar.menu, openMenu));
    this.arena.append(this.#invitation, ...layers.map(({ element }) => element));
    this.showBoard(null);
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { tournament, me, receipt } = shown;
    const { phase, code, champion } = tournament;
    const isHosting = me.host && (phase === "lobby" || !me.player || me.status === "next");
    const isOutside = isHosting || !me.player || me.status === "next";
    if (phase === "lobby" && isHosting) {
      this.showBoard(this.#invitation);
      if (!this.#invitation.firstChild) this.#invitation.append(bigQr(code), address(code));
    } else if (phase !== "lobby" && isOutside && !champion) {
      this.showBoard(this.field.element);
      this.field.draw(tournament);
    } else {
      this.showBoard(this.hands.element);
      this.drawHands(handsOf(shown), tournament);
    }

    if (!shown.reveal || champion) this.#drawTitle(shown);
    if (receipt?.finding === "broken") {
      fill(this.above, h("p", { class: "warning" }, icon("warning"), text.notes.tampered));
    }
    // The clock doesn't wait for someone who is still reading the last results.
    if (me.due && !this.drawn?.me.due) document.querySelector("dialog")?.remove();
    this.drawAroundBoard(shown, (isHosting ? hostLines : playerLines)(shown));
    this.side.show(sideActions(shown, isHosting));
    this.dock.show(dockActions(shown, isHosting));
  }

  /** @param {Shown} shown */
  #drawTitle({ tournament, me: { following } }) {
    const left = stillIn(tournament);
    const title = left && following ? stageName(following.stage) : nameOf(tournament);
    this.showTitle(title, left || words.players(tournament.players));
  }
}

/** @param {Shown} shown @returns {Contender[]} */
function handsOf({ tournament, me, may, count, reveal, sending }) {
  const { following, opponent } = me;
  const { champion } = tournament;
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
  if (me.status === "playing" || me.status === "waiting") {
    const isIdle = !me.due || sending || !!count;
    return gestureActions(shown.playback, tournament.gestures, isIdle);
  }
  const join = command(shown, "join", "large primary");
  return join ? [join] : reactions(shown);
}

/** @param {Shown} shown @param {boolean} isHosting @returns {Action[]} */
function sideActions(shown, isHosting) {
  const { tournament, me, may, receipt } = shown;
  const { code, phase } = tournament;
  /** @param {"players" | "projector" | "results"} id @returns {Action} */
  const sheet = (id) => ({ id, label: words.host[id], run: () => ownSheets[id](shown) });
  const results = phase === "over" && { ...sheet("results"), icon: "list" };
  if (isHosting) {
    const join = phase === "lobby" && command(shown, "join", "");
    const playToo = join && { ...join, label: words.playToo };
    return some(sheet("players"), results || sheet("projector"), playToo);
  }
  const isNaming = may.includes("rename") && (me.status === "entered" || me.status === "next");
  const until = me.player ? `#game-${tournament.number}` : "";
  const isOutside = !me.player || me.status === "next";
  return some(
    me.last && !shown.count && receiptAction(receipt, me.last.players),
    may.includes("join") && !tournament.made_up_names && ownName(),
    isNaming && { ...ownName(), run: () => ownSheets.rename(shown) },
    isOutside && !results && linkAction("justWatch", `r/${code}/watch${until}`),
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
