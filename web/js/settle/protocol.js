/**
 * What Settle it adds to a room's frames, and what its screens are given.
 *
 * @import {Gesture, Rules} from "../net/protocol.js"
 * @import {AnyShown} from "../play/playback.js"
 * @import * as room from "../room/protocol.js"
 * @import {SettlePlayback} from "./playback.js"
 * @typedef {Rules & {players: number, finds: "loser" | "winner" | "order"}} Question
 *
 * @typedef {object} Settled
 * @property {number} round
 * @property {number[]} order
 * @property {(Gesture[] | null)[]} picks
 * @property {(string | null)[]} nonces
 * @property {number[][]} by_lot
 *
 * @typedef {{beat: number[][], scores: (number | null)[], levels: number[][]}} Step
 * @typedef {{steps: Step[], answer: number[], by_lot: boolean}} Script
 * @typedef {room.Result & {settled: Settled, show: Script}} Result
 * @typedef {Omit<room.View, "result"> & {rules: Question, result: Result | null}} View
 * @typedef {Omit<room.State, "room"> & {room: View}} State
 *
 * @typedef {object} Frame One moment of the show.
 * @property {"level" | "counting" | "landed" | "moved" | "lot" | "over"} stage
 * @property {number} step The index of the throw that it is about.
 * @property {number[][]} levels As they are drawn.
 * @property {number} beats How long it lasts.
 * @property {AnyShown["count"]} count
 * @property {AnyShown["shout"]} shout
 *
 * @typedef {{rules: Question, result: Result, frame: Frame, you: number | null}} Scene
 * @typedef {State & AnyShown & {playback: SettlePlayback}} Shown
 */

export {};
