/**
 * A room's frames, as docs/protocol.md describes them, and what the screens are given.
 *
 * @import {AnyView, Gesture, Rules} from "../net/protocol.js"
 * @import {AnyShown} from "../play/playback.js"
 * @import {Search} from "./anyone.js"
 * @import {RoomPlayback} from "./playback.js"
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} label
 * @property {number} score
 * @property {string | null} seal
 * @property {boolean} online
 * @property {boolean} out
 * @property {boolean} [gone]
 * @property {boolean} [left] Only in a result.
 * @property {number} wins
 *
 * @typedef {{picks: (Gesture | null)[], winners: number[]}} Throw
 * @typedef {"beaten" | "tie" | "all_beaten" | "late" | "beaten_and_late" | "unopposed"} Why
 * @typedef {Throw & {round: number, nonces: (string | null)[], why: Why}} Round
 * @typedef {{at: number, late: number[], point: number | null, counts: boolean, out: number[]}} Effect
 * @typedef {Round & Effect} Reveal
 * @typedef {Round & {labels: (string | null)[], undone: boolean, voided: boolean}} PastRound
 *
 * @typedef {{ended: boolean, undo_used: boolean, recent: Throw[]}} Course
 * @typedef {object} SeriesFields
 * @property {number} number
 * @property {number} played
 * @property {number | null} target
 * @property {number} first
 * @typedef {Course & SeriesFields} Series
 *
 * @typedef {object} Notice
 * @property {keyof typeof import("../strings.js").text.notes.notices} kind
 * @property {string | null} name
 * @property {string[]} [others]
 * @property {boolean} voided
 *
 * @typedef {object} ResultFields
 * @property {number} series
 * @property {({label: string, score: number, wins: number, left: boolean} | null)[]} seats
 * @property {number | null} winner
 * @property {number | null} ended_by
 * @property {boolean} handed_back
 * @property {Reveal | null} last
 * @typedef {Course & ResultFields} Result
 *
 * @typedef {{kind: "undo" | "rematch", seat: number, seal?: string}} Offer
 *
 * @typedef {object} RoomFields
 * @property {"lobby" | "playing" | "over"} phase
 * @property {number | null} host
 * @property {Rules} rules
 * @property {(Seat | null)[]} seats
 * @property {Reveal | null} last
 * @property {number | null} winner
 * @property {Offer | null} offer
 * @property {number} spectators
 * @property {Series} series
 * @property {{name: string, label: string, online: boolean}[]} queue
 * @property {{seat: number, wins: number} | null} streak
 * @property {Notice | null} notice
 * @property {number[]} due
 * @property {number | null} next_up
 * @property {Offer | null} declined
 * @property {{seat: number, outcome: "allowed" | "declined" | "lapsed"} | null} undo_answer
 * @property {{seat: number} | null} claim
 * @property {Result | null} result
 * @typedef {AnyView & RoomFields} View
 *
 * @typedef {Pick<View, "code" | "rules" | "phase" | "due" | "result">} Game
 * @typedef {Game & {you: number, labels: (string | null)[], scores: number[], out: boolean}} Summary
 *
 * @typedef {object} Visitor
 * @property {number | null} you
 * @property {string[]} may
 * @property {number[]} may_release
 * @property {number[]} [may_free]
 * @property {number[]} [may_claim]
 * @property {number} [place]
 * @property {string} [no_seat]
 * @property {string} [fate]
 *
 * @typedef {"stay" | "up" | "down"} Move
 * @typedef {object} Habits
 * @property {number} throws
 * @property {number} undone
 * @property {number} late
 * @property {boolean} enough
 * @property {number} needed
 * @property {Record<Gesture, number>} gestures
 * @property {Gesture | null} favourite
 * @property {Record<"win" | "loss" | "tie", Record<Move, number> & {habit: Move | null, needed: number}>} after
 *
 * @typedef {Visitor & {type: "state", ack: number, room: View}} State
 *
 * @typedef {State & AnyShown & {reveal: Reveal | null, playback: RoomPlayback}} Shown
 *   `reveal` is the hands on show, until this device's next pick.
 * @typedef {Shown & {onWatchPage: boolean, maySit: boolean, search?: Search}} ScreenState
 *   `search` is there while a stranger is looked for, in their room or in the computer's.
 *
 * @typedef {object} Turn On one phone.
 * @property {number} seat Who picks next.
 * @property {"looking" | "passing" | "picking"} step Only "looking" leaves the board in view.
 * @property {() => void} take
 */

export {};
