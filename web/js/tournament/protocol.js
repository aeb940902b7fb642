/**
 * A tournament's frames, as docs/protocol.md describes them, and what the screens are given.
 *
 * @import {AnyView, Gesture, Rules} from "../net/protocol.js"
 * @import {AnyShown} from "../play/playback.js"
 * @import {TournamentPlayback} from "./playback.js"
 * @typedef {{player: number, label: string}} Person
 * @typedef {[Gesture | null, Gesture | null]} Picks
 *
 * @typedef {object} TournamentFields
 * @property {"lobby" | "playing" | "paused" | "over"} phase
 * @property {number} players
 * @property {number} left
 * @property {Person | null} champion
 * @property {string | null} title
 * @property {Rules["gestures"]} gestures
 * @property {number} best_of
 * @property {number} gap
 * @property {boolean} made_up_names
 * @property {boolean} locked
 * @property {number} latecomers
 * @property {number | null} revealed_at
 * @property {number} picked
 * @property {number} expected
 * @property {boolean} overtime
 * @property {"host" | "silence" | null} paused_by
 * @property {number} number
 * @property {Person[]} missing
 * @property {boolean} players_may_resume
 * @property {boolean} rewound
 * @property {"knockout" | "everyone"} format
 * @property {number} throws
 * @property {number} throws_left
 * @property {boolean} has_bracket
 * @property {number | null} here
 * @property {boolean} second_host
 * @property {number} removals
 * @typedef {AnyView & TournamentFields} Tournament
 *
 * @typedef {object} Contest
 * @property {Person} player
 * @property {number} fans
 * @property {number} stage
 * @property {Person | null} against
 * @property {[number, number]} scores
 *
 * @typedef {object} LastThrow
 * @property {number} round
 * @property {[Person, Person]} players
 * @property {Picks} picks
 * @property {[string | null, string | null]} nonces
 * @property {number | null} point
 * @property {[number, number]} scores
 * @property {boolean} settled
 *
 * @typedef {object} Me
 * @property {number | null} player
 * @property {boolean} host
 * @property {boolean} due
 * @property {boolean} out
 * @property {Person & {seal: string | null} | null} opponent
 * @property {"watching" | "entered" | "next" | "playing" | "waiting" | "sitting_out" | "away" | "out" | "finished" | "champion" | "removed"} status
 * @property {string | null} label
 * @property {string | null} seal
 * @property {number | null} place
 * @property {Contest | null} following
 * @property {LastThrow | null} last
 * @property {string | null} no_entry
 * @property {number} points
 * @property {number} moved
 * @property {number | null} gained
 *
 * @typedef {{type: "state", ack: number, may: string[], tournament: Tournament, me: Me}} State
 *
 * @typedef {object} Revealed
 * @property {boolean} revealing Whether the latest throw's hands are on show.
 * @property {boolean} isForPoints Whether the throw on show, or else the next, is for points.
 * @property {LastThrow | null} reveal Those hands, if this phone has a side in them.
 * @typedef {State & AnyShown & Revealed & {playback: TournamentPlayback}} Shown
 *
 * @typedef {Person & {place: number | null, points: number, moved: number, beaten_by: string | null, removed: boolean}} TableRow
 * @typedef {{rows: TableRow[], next: number | null, total: number}} TablePage
 *
 * @typedef {Person & {fans: number}} Holder
 * @typedef {object} Pairing
 * @property {[number, number]} scores
 * @property {boolean} live
 * @property {[boolean, boolean]} picked
 * @property {Picks | null} picks
 * @property {number | null} point
 *
 * @typedef {object} Board
 * @property {number} round
 * @property {Person[]} arrivals
 * @property {number} size
 * @property {Record<number, Holder | null>} holders
 * @property {Record<number, Pairing>} matches
 */

export {};
