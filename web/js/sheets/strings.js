import { say } from "../strings.js";

/** @import {About, Counted} from "../strings.js" */

/** The words that only sheets show. */
export const sheetText = {
  sheets: {
    close: "Close",
    done: "Done",
    save: "Save",
    blank: "A name needs at least one visible character.",
    loading: "Loading…",
    /** @type {Counted} */ tooLong: (most) => `Too long: the limit is ${most} characters.`,
  },

  options: {
    title: "Options",
    name: "Your name",
    partner: "The other player",
    gestures: "Gestures",
    classic: "Classic",
    five: "Five",
    length: "Best of",
    stake: "Stake (optional)",
    stakeExample: "loser buys lunch",
    more: "More options",
    noLength: "Or keep going",
    endless: "Endless, until someone taps End",
    ties: "Ties",
    replay: "Replayed",
    count: "Use up a round",
    call: "The count",
    clock: "Pick clock",
    off: "Off",
    /** @type {Counted} */ seconds: (seconds) => `${seconds} s`,
    afterSeries: "After a series",
  },

  start: {
    computer: "Play the computer",
    levels: {
      easy: "Throws at random",
      medium: "Spots your favourite",
      hard: "Reads how you react",
      expert: "Finds almost any pattern",
    },
    sealsFirst: "It seals its pick before you make yours, so it can’t peek.",
    join: "Join a game",
    code: "Room code",
    noRoom: "No room has that code. It has six letters and digits.",
  },

  group: {
    title: "Play in a group",
    oddOneOut: "3 to 8 players, who all throw at once",
    tournament: "Tournament",
    knockout: "A knockout for 2 to 5,000, on a big screen",
    name: "Title (optional)",
    nameExample: "Class 4B Cup",
    match: "Each match",
    oneThrow: "One win",
    names: "Names",
    ownNames: "Their own",
    madeUpNames: "Made-up only",
    create: "Open the doors",
  },

  invite: {
    title: "Invite",
    link: "Link",
    copy: "Copy",
    copied: "Copied",
    copyByHand: "It is selected: copy it from there",
    code: "Or tap Join on the home page, and type",
    message: "Message",
    paste: "Paste this into your chat.",
  },

  seats: {
    transfer: "Continue on another device",
    secret: "Whoever opens this link can take your seat from this device. Send it to nobody else.",
    /** @type {About} */ offer: (name) => say`Play as ${name} here?`,
    moves: "The seat moves to this browser, with its score, and the other device loses it.",
    /** @type {About} */
    loses: (name) => say`You already play as ${name} here, and would lose that seat.`,
    take: "Take the seat",
    keep: "Keep my seat",
    dead: "That link no longer holds a seat",
    deadWhy: "A seat’s link works once. The device that has the seat can make a new one.",
    wayBack: "Get your seat back",
    otherBrowser: "A seat belongs to the browser that took it, and this is another one.",
    ask: "Ask for it here, and another player can hand it back with your score.",
    stillOpen: "Once the game is closed there, you can ask for the seat here.",
    byLink: "Or, in the first browser, open Menu, then Continue on another device.",
    releasing: "Anyone with the link can then take it, and they can come back to it.",
  },

  notify: {
    title: "Know when it’s your move",
    promise: "You get one notification for each turn, and none while you’re looking at the game.",
    turnOn: "Turn on notifications",
    turnOff: "Turn off notifications",
    on: "You’ll be told when it’s your move.",
    off: "Notifications are off.",
    denied: "Notifications are blocked. Your browser’s settings for this site can allow them.",
    failed: "This browser could not turn notifications on.",
    needsHomeScreen: "An iPhone sends notifications only for games on its Home Screen.",
    steps: [
      "Keep this sheet open, and tap Safari’s Share button.",
      "Choose Add to Home Screen.",
      "Open Roshambo from there, take your seat, and tap Notify me.",
    ],
    orPaste: "If it opens without your seat, tap Join there and paste this link.",
  },

  menu: {
    rename: "Change name",
    history: "Rounds and series",
    bigScreen: "Open the big screen",
    leave: "Leave your seat",
    /** @type {About} */ free: (name) => say`Free ${name}’s seat`,
    freeing: "They can then only watch.",
    voids: "Sealed picks are dropped, and a series for two that is under way is void.",
    confirm: "Yes, do it",
  },

  receipt: {
    verdicts: {
      kept: "Matches the seal that this device saw before the reveal.",
      last: "Picked last. That pick sets off the reveal, so there was no seal to see first.",
      unseen: "This device did not see the seal before the reveal.",
      broken: "Does NOT match the seal that this device saw.",
      swapped: "Is NOT what was tapped on this device.",
    },
    nothingChecked: "Nothing was checked: this device saw no seal before the reveal.",
    tapped: "It is what was tapped here.",
    working: "Check it yourself",
    hashOf: "SHA-256 of",
    seal: "Seal",
    proves:
      "A seal proves that a pick was not changed after the seal was shown. " +
      "It does not prove that whoever runs the server didn’t look.",
  },

  results: {
    none: "No rounds yet.",
    undone: "undone",
    voided: "void",
    share: "Share the result",
    sharePicture: "Picture",
    picture: "A picture of the result",
    earlier: "Earlier series",
    more: "Show more",
    open: "Open this result",
    /** @type {Counted} */ series: (number) => `Series ${number}`,
    /** @type {import("../strings.js").Verdict} */
    rivalry: (one, other, score) => say`Series won: ${one} ${score} ${other}`,
  },

  habits: {
    /** @type {Counted} */ tooFew: (throws) => `Too few rounds to tell: ${throws} so far. Play on!`,
    /** @type {(gesture: string) => string} */ favourite: (gesture) => `Favourite: ${gesture}`,
    noFavourite: "No clear favourite",
    after: { win: "After a win", loss: "After a loss", tie: "After a tie" },
    moves: { stay: "Same again", up: "What beats it", down: "What it beats" },
    tells: {
      stay: "you throw the same again",
      up: "you move to what beats it",
      down: "you move to what it beats",
    },
    noTell: "no pattern",
  },
};
