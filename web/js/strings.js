/**
 * Every word of the first load. The sheets have their own, in sheets/strings.js.
 *
 * @typedef {string | {name: string} | (string | {name: string})[]} Words
 * @typedef {(name: string) => Words} About
 * @typedef {(count: number) => string} Counted
 * @typedef {(one: string, other: string, score: string) => Words} Verdict
 */

/**
 * A sentence with players' own text in it, which is marked so that it can be kept apart.
 * @param {TemplateStringsArray} parts @param {string[]} names @returns {Words}
 */
export const say = (parts, ...names) =>
  parts.flatMap((part, index) => (index < names.length ? [part, { name: names[index] }] : part));

/** @param {string} one @param {string} many @returns {Counted} */
const counted = (one, many) => (count) => `${count} ${count === 1 ? one : many}`;

export const text = {
  game: "Roshambo",
  gestures: {
    rock: "Rock",
    paper: "Paper",
    scissors: "Scissors",
    lizard: "Lizard",
    spock: "Spock",
  },
  /** By winner, then loser. */
  beats: {
    rock: { scissors: "Rock crushes scissors", lizard: "Rock crushes lizard" },
    paper: { rock: "Paper covers rock", spock: "Paper disproves Spock" },
    scissors: { paper: "Scissors cut paper", lizard: "Scissors decapitate lizard" },
    lizard: { paper: "Lizard eats paper", spock: "Lizard poisons Spock" },
    spock: { rock: "Spock vaporizes rock", scissors: "Spock smashes scissors" },
  },
  why: { tie: "Tie", all_beaten: "Every gesture is beaten", late: "Time ran out" },
  /** @type {(one: number, other: number) => string} Word joiners keep it on one line. */
  score: (one, other) => `${one}\u2060–\u2060${other}`,
  result: {
    /** @type {Verdict} */ beat: (winner, loser, score) => say`${winner} beat ${loser} ${score}`,
    /** @type {Verdict} */ drew: (one, other, score) => say`${one} and ${other} drew ${score}`,
    /** @type {About} */ outlasted: (name) => say`${name} was the last one in`,
  },
  keys: { rock: "r", paper: "p", scissors: "s", lizard: "l", spock: "k" },
  reactions: { clap: "Clap", laugh: "Laugh", wow: "Wow", fire: "Fire", heart: "Love" },
  levels: { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" },
  modes: { computer: "Computer", local: "One phone", group: "Group", twoOnOne: "Two on one phone" },
  calls: {
    shoot: { label: "On “shoot”", words: ["Rock", "Paper", "Scissors", "Shoot!"] },
    scissors: { label: "On “scissors”", words: ["Rock", "Paper", "Scissors!"] },
    janken: { label: "Janken", words: ["Jan", "Ken", "Pon!"], afterTie: ["Aiko", "Desho!"] },
  },
  moods: "Bold Brave Calm Cosy Jolly Keen Lucky Merry Nifty Sly Sunny Witty Zesty".split(" "),
  animals: "Crab Finch Fox Gecko Koala Llama Lynx Moose Newt Otter Panda Seal Yak".split(" "),
  /** @type {(mood: string, animal: string) => string} */
  madeUpName: (mood, animal) => `${mood} ${animal}`,

  home: {
    headline: "Rock, paper, scissors?",
    pitch: "Tap a hand, then send the link to a friend.",
    join: "Join",
    inviteFirst: "Invite",
    /** @type {About} */ options: (rules) => say`Options: ${rules}`,
  },

  games: {
    title: "Your games",
    none: "Your earlier games have expired.",
    yourMove: "Your move",
    othersMove: "Waiting for the others",
    waiting: "Waiting for players",
    youWon: "You won",
    draw: "A draw",
    tournament: "Tournament",
    /** @type {Record<string, string>} */
    phases: { lobby: "Not started", playing: "Under way", paused: "Paused", over: "Over" },
    /** @type {About} */ against: (name) => say`${name}`,
    /** @type {About} */ move: (name) => say`${name}’s move`,
    /** @type {About} */ won: (name) => say`${name} won`,
    /** @type {About} */ invitation: (code) => `Invitation ${code}`,
    /** @type {About} */ computer: (level) => `Computer, ${level}`,
    /** @type {Counted} */ group: (players) => `Odd one out, ${players} in the room`,
    /** @type {(one: string, other: string) => Words} */
    pair: (one, other) => say`${one} and ${other}`,
  },

  missing: {
    expired: {
      headline: "This game has expired",
      why: "A room closes after a long quiet spell.",
    },
    result: {
      headline: "No result here",
      why: "This series has not finished, or the link is wrong.",
    },
    headline: "No game here",
    why: "The code may be mistyped, or the room has closed after a long quiet spell.",
    newGame: "Start a new game",
    retype: "Type a code",
  },

  rules: {
    /** @type {Counted} */ bestOf: (length) => `Best of ${length}`,
    endless: "Endless",
    group: "Odd one out",
    five: "Five gestures",
    tiesCount: "Ties count",
    /** @type {Counted} */ clock: (seconds) => `${seconds} s clock`,
    winnerStays: "Winner stays on",
    /** @type {About} */ stake: (stake) => say`Stake: ${stake}`,
  },

  bar: {
    home: "Roshambo home",
    how: "How to play",
    mute: "Mute",
    menu: "Menu",
    lobby: "Lobby",
    over: "Final",
    /** @type {Counted} */ round: (number) => `Round ${number}`,
    /** @type {Counted} */ watching: (count) => `${count} watching`,
    connecting: "Connecting…",
    offline: "Reconnecting…",
    unavailable: "Server trouble. Retrying…",
  },

  seat: {
    you: "you",
    free: "Free seat",
    lastRound: "Last round",
    /** @type {About} */ rivalry: (score) => `Series won: ${score}`,
    points: counted("point", "points"),
    wins: counted("win", "wins"),
  },

  status: {
    thinking: "thinking",
    sending: "Sending",
    picked: "Picked",
    offline: "offline",
    gone: "away",
    left: "left",
    host: "host",
    out: "out",
    late: "too late",
  },

  tab: {
    yourMove: "● Your move",
    news: "● The hands are in",
    /** @type {About} */ waiting: (name) => say`${name}’s move`,
  },

  caption: {
    sending: "Sending…",
    sealed: "Your pick is sealed",
    yourMove: "Your move",
    tapToPlay: "Your move: tap a hand to play",
    sendLink: "Send the link. You can leave and come back.",
    pickOrInvite: "Pick now, or send the link first",
    waitingForPlayers: "Waiting for players",
    waitingForPicks: "Waiting for picks",
    youTakeIt: "You take it!",
    youWin: "You win!",
    draw: "It’s a draw",
    undoUsed: "Undo was used",
    tieSettles: "A tie used up a round, and that settles it",
    youEnded: "You ended the game",
    pickForNew: "Tap a hand to start a new series",
    openNow: "Rematch offered. Make your first pick now.",
    ready: "Ready?",
    whoIsIn: "Who’s in?",
    groupSize: "Three to eight players. The last one in wins.",
    again: "Throw again",
    youStay: "You’re still in!",
    youAreOut: "You’re out",
    /** @type {Counted} */ stillIn: (count) => `${count} still in`,
    /** @type {Counted} */ toPick: (count) => `Waiting for ${count} to pick`,
    /** @type {About} */ hasPicked: (name) => say`${name} has picked`,
    /** @type {About} */ challenges: (name) => say`${name} challenges you`,
    /** @type {About} */ waitingFor: (name) => say`Waiting for ${name}`,
    /** @type {About} */ waitingForAway: (name) => say`Waiting for ${name}, who is away`,
    /** @type {About} */ pickedAgain: (name) => say`${name} has picked again. Your move`,
    /** @type {About} */ ended: (name) => say`${name} ended the game`,
    /** @type {About} */ hostRematches: (name) => say`${name} can start the next game`,
    /** @type {About} */ claims: (name) => say`Someone says they’re ${name}, and wants the seat`,
    /** @type {About} */ takesIt: (name) => say`${name} takes it`,
    /** @type {About} */ wins: (name) => say`${name} wins!`,
    /** @type {About} */ hostStarts: (name) => say`${name} starts the game`,
    /** @type {About} */ turn: (name) => say`${name}, your pick`,
    /** @type {About} */ lookAway: (name) => say`No peeking, ${name}`,
    /** @type {About} */ passTo: (name) => say`Pass to ${name}`,
    /** @type {(name: string, gesture: string) => Words} */
    threw: (name, gesture) => say`${name}: ${gesture}. `,
    /** @type {Record<"undo" | "rematch", About>} */
    declined: {
      undo: (name) => say`${name} said no to the undo`,
      rematch: (name) => say`${name} said no to a rematch`,
    },
    /** @type {Record<"undo" | "rematch" | "opened", About>} */
    offers: {
      opened: (name) => say`${name} has picked for a rematch. Your move`,
      undo: (name) => say`${name} asks to undo`,
      rematch: (name) => say`${name} wants a rematch`,
    },
  },

  notes: {
    /** @type {Record<import("./net/protocol.js").Notice["kind"], About>} */
    notices: {
      left: (name) => say`${name} left.`,
      freed: (name) => say`The host freed ${name}’s seat.`,
      released: (name) => say`${name} had gone, so the seat was opened.`,
      handed_back: (name) => say`${name}’s seat was handed back. Its pick, if any, was withdrawn.`,
      removed: (name) => say`${name} had gone, and is out.`,
      replaced: (name) => say`${name} gave way to the next in line.`,
      rewound: () => "The server lost its latest moves. Pick again.",
    },
    voided: " That series is void.",
    dropped: " Everyone picks again.",
    /** @type {(name: string, wins: number) => Words} */
    streak: (name, wins) => say`${name}: ${`${wins} in a row`}`,
    /** @type {(name: string, behind: number) => Words} */
    next: (name, behind) => say`Next: ${name}${behind ? ` +${behind}` : ""}`,
    /** @type {Counted} */ pickWithin: (seconds) => `${seconds} s to pick`,
    /** @type {Counted} */ nextSeriesIn: (seconds) => `Next series in ${seconds}`,
    tampered: "Warning: a pick is not the one that was sealed!",
    trail: "Rounds so far",
    qr: "QR code of the link",
    scan: { join: "Scan to join", queue: "Scan to play next", watch: "Scan to watch" },
    /** @type {About} */ claimed: (name) => say`You asked for ${name}’s seat. Waiting for a yes.`,
    /** @type {Counted} */ place: (place) => `You’re number ${place} in the queue`,
  },

  actions: {
    share: "Share",
    invite: "QR code",
    showQr: "Show QR code",
    hideQr: "Hide QR code",
    justWatch: "Just watch",
    play: "Play",
    receipt: "Receipt",
    results: "Results",
    habits: "Your habits",
    nextRound: "Next round",
    allowUndo: "Allow undo",
    undoRound: "Undo the last round",
    withdraw: "Cancel",
    no: "No",
    nudge: "Nudge",
    react: "React",
    stopReacting: "Close the reactions",
    mySeat: "It’s my seat",
    newGame: "New game",
    openRoom: "Open the room",
    /** @type {About} */ rename: (name) => say`Change name: ${name}`,
    /** @type {About} */ iAm: (name) => say`I’m ${name}`,
    /** @type {About} */ goOnWithout: (name) => say`Go on without ${name}`,
    /** @type {About} */ playNext: (name) => say`Play ${name}`,
    /** @type {About} */ giveWay: (name) => say`Let ${name} play`,
  },

  commands: {
    join: "Join the game",
    queue: "Play next",
    unqueue: "Leave the queue",
    start: "Start",
    undo: "Undo",
    rematch: "Rematch",
    decline: "No thanks",
    end: "End",
    hand_back: "Hand it back",
    unclaim: "Stop asking",
  },

  hints: {
    name: "Add your name",
    notify: "Notify me",
    /** @type {About} */ release: (name) => say`Open ${name}’s seat`,
  },

  answers: {
    undone: "The last round was taken back.",
    reopened: "The game goes on.",
    seatMoved: "Your seat has moved to another device.",
    claimOver: "The seat was not handed back.",
    unanswered: "The round was played, so your request lapsed.",
    /** @type {About} */ withdrawn: (name) => say`${name} withdrew the request.`,
  },

  /** @type {Record<string, string>} By the server's `reason`. */
  refusals: {
    seats_taken: "This game is full, so you’re watching.",
    game_under_way: "This game has started, so you’re watching.",
    barred: "The host freed your seat. You can still watch.",
    arrivals_spent: "This room can take no more players, so you’re watching.",
    round_over: "The game moved on, so nothing was done.",
    offer_withdrawn: "That request was withdrawn, so nothing was done.",
    not_gone: "They’re back, so the seat is still theirs.",
    still_online: "That player is online, so the seat is still theirs.",
  },

  /** @type {Record<"pick" | "undo" | "rematch", About>} */
  nudges: {
    pick: (name) => say`Your move, ${name}! I’ve picked.`,
    undo: (name) => say`Can we undo that round, ${name}?`,
    rematch: (name) => say`Rematch, ${name}? Your move.`,
  },
  invitation: "Rock paper scissors? Your move.",
  pickTooLate: "That round ended before your pick arrived.",
  notSent: "Not sent. Check your connection.",
  notSentYet: "Not sent yet. It will go when you’re back online.",
  unreachable: "Can’t reach the game. Check your connection.",
};
