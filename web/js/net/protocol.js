/**
 * The shapes in docs/protocol.md that every kind of game shares.
 *
 * @typedef {"rock" | "paper" | "scissors" | "lizard" | "spock"} Gesture
 * @typedef {"clap" | "laugh" | "wow" | "fire" | "heart"} Reaction
 * @typedef {"easy" | "medium" | "hard" | "expert"} Level
 *
 * @typedef {object} Rules
 * @property {"online" | "local" | "computer" | "group" | "settle"} mode
 * @property {"classic" | "five"} gestures
 * @property {number | null} best_of
 * @property {"replay" | "count"} ties
 * @property {Level} [level]
 * @property {number | null} [clock]
 * @property {boolean} [winner_stays]
 * @property {string | null} [stake]
 * @property {number} [players]
 * @property {"loser" | "winner" | "order"} [finds]
 * @property {boolean} [quick]
 *
 * @typedef {{type: "hello", token: string, name?: string, looking: boolean}} Hello
 * @typedef {{type: string, [field: string]: unknown}} Command
 *
 * @typedef {{code: string, head: string, version: number, round: number, deadline: number | null}} AnyView
 * @typedef {{room: AnyView} | {tournament: AnyView}} HoldsView
 * @typedef {HoldsView & {type: "state", ack: number, may: string[]}} AnyState
 * @typedef {{type: "error", id: number | null, code: string, reason: string, message: string, counted?: true}} Refusal
 * @typedef {{type: "pong", head: string, now: number, available: boolean}} Pong
 * @typedef {AnyState | Refusal | Pong | {type: "reaction", reaction: Reaction}} Frame
 *
 * @typedef {"connecting" | "online" | "offline" | "unavailable" | "gone"} Status
 * @typedef {{send(frame: Command): void, close(): void}} Link
 * @typedef {(hello: Hello, onFrame: (frame: Frame) => void, onClose: () => void, isRetry: boolean) => Link} Transport
 *
 * @typedef {object} Timers
 * @property {() => number} now
 * @property {(delay: number, action: () => void) => () => void} after Returns a way to cancel.
 */

/** @param {AnyState} state */
export const viewIn = (state) => ("room" in state ? state.room : state.tournament);
