import { say } from "../strings.js";

/** @import {About, Counted} from "../strings.js" */

/** @param {number} count */
export const number = (count) => count.toLocaleString("en");

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
/** @type {Record<number, string>} */
const STAGES = { 2: "The final", 4: "Semi-final", 8: "Quarter-final" };

/** The words of a tournament's three screens. */
export const words = {
  tournament: "Tournament",
  /** @type {Counted} */ stage: (size) => STAGES[size] ?? `Last ${number(size)}`,
  /** @type {Counted} */ players: (count) =>
    count === 1 ? "1 player" : `${number(count)} players`,
  /** @type {Counted} */ fans: (count) => (count === 1 ? "1 fan" : `${number(count)} fans`),
  /** @type {(left: number, players: number) => string} */
  left: (left, players) => `${number(left)} of ${number(players)} left`,
  /** @type {(picked: number, expected: number) => string} */
  picked: (picked, expected) => `${number(picked)} of ${number(expected)} have picked`,
  /** @type {About} */ champion: (name) => say`${name} is the champion!`,
  noChampion: "Nobody is left",
  paused: "Paused",
  pausedBy: {
    host: "The host will carry on shortly",
    silence: "No picks arrived. Is the network down?",
  },
  overtime: "Extra time, since many picks are missing",
  getReady: "Get ready…",

  phone: {
    welcome: "One champion. Will it be you?",
    underWay: "This one has started",
    joinNext: "Join now, and you’re in the next one",
    entered: "You’re in!",
    waitForStart: "Waiting for the host to start",
    next: "You’re in the next one",
    watchScreen: "Watch the big screen",
    bye: "You go straight through",
    waiting: "Waiting for your next opponent",
    waitingForHall: "Waiting for the rest of the hall",
    through: "You’re through!",
    bothLate: "Both were too late",
    out: "You’re out",
    youAreChampion: "You’re the champion!",
    hostGone: "The host has gone, so you can carry on",
    /** @type {About} */ youPlay: (name) => say`You play ${name}`,
    /** @type {About} */ cheer: (name) => say`Cheer for ${name}!`,
    /** @type {About} */ isThrough: (name) => say`${name} is through!`,
    /** @type {Counted} */ beatAll: (players) => `The last one of ${number(players)}`,
    /** @type {(place: number, players: number) => string} */
    place: (place, players) =>
      `You came ${place > 2 ? "joint " : ""}${number(place)}${ENDINGS[ORDINALS.select(place)]} of ${number(players)}`,
  },

  host: {
    needsTwo: "It takes two to start. You can play too.",
    ready: "Start when everyone is in",
    running: "It runs by itself",
    stillIn: "still in",
    /** @type {Counted} */ latecomers: (count) => `${number(count)} waiting for the next one`,
    players: "Players",
    projector: "Big screen",
    openProjector: "Open the big screen",
    onProjector: "On the projector’s computer, open",
    lock: "Lock the doors",
    unlock: "Unlock the doors",
    locked: "The doors are locked",
    madeUp: "Use made-up names only",
    ownNames: "Let people choose their names",
    results: "Results",
    download: "Download the results (CSV)",
    search: "Search by name",
    nobody: "Nobody by that name.",
    remove: "Remove",
    removing: "They lose any match that they are in, and can’t join again from that browser.",
    /** @type {About} */ removeName: (name) => say`Remove ${name}`,
    /** @type {Counted} */ more: (count) => `${number(count)} more. Type a name to find them.`,
  },

  projector: {
    scan: "Scan to play",
    joined: "in the hall",
    nobodyYet: "Who will be first?",
    pickNow: "Pick now!",
    soundOn: "Switch on sound",
    joinNext: "Join the next one:",
  },

  commands: {
    join: "Join",
    start: "Start",
    pause: "Pause",
    resume: "Resume",
    rematch: "Play again",
  },
  playToo: "Play too",
  leave: "Leave the tournament",
  leaving: "You lose any match that you are in.",

  /** @type {Record<string, string>} By the server's `reason`. */
  refusals: {
    removed: "The host removed you",
    locked: "The doors are locked",
    tournament_full: "This tournament is full",
  },
  noEntry: "You can’t join this one",
};
