// The load generator: `node main.js DIALECT PORT...`. It reads one order a line, as JSON, and
// answers each with one line. Any fault ends it, with {"error"} as its last word.

import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { Crowd } from "./crowd.js";
import { DIALECTS } from "./dialects.js";
import { Match } from "./match.js";
import { FlatOut, playRounds, Timetable, until } from "./paces.js";
import { now, Tally } from "./tally.js";

const AT_ONCE = 50;
const LIFE = 15 * 60_000;

const dialect = DIALECTS[process.argv[2]];
const ports = process.argv.slice(3).map(Number);
const matches = [];
const crowd = new Crowd();
let pace;

/** A few at a time, so that no server's backlog overflows. */
async function times(count, action) {
  let next = 0;
  async function lane() {
    while (next < count) await action(next++);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

const orders = {
  /** Add rooms, with both players seated. Gives the first room's code. */
  async open({ rooms }) {
    await times(rooms, async () => matches.push(await Match.open(dialect, ports)));
    return matches[0].room;
  },

  /** Play so many rounds in each room of a slice. */
  async rounds({ count, start, stop }) {
    const chosen = matches.slice(start, stop);
    await times(chosen.length, (index) => playRounds(chosen[index], count));
  },

  /** Play in every room until `stop`: at `rate` rounds a second, or else flat out. */
  play({ rate, think }) {
    pace = rate ? new Timetable(matches, rate, think) : new FlatOut(matches);
  },

  /** End the warm-up. */
  measure() {
    pace.tally = new Tally();
  },

  async stop() {
    pace.tally.close();
    await pace.stop();
    return pace.tally.summary();
  },

  /** Add spectators, to each worker in turn. Gives how long that took. */
  async watch({ room, spectators }) {
    const began = now();
    await times(spectators, (index) => crowd.admit(dialect, ports[index % ports.length], room));
    return now() - began;
  },

  async seen({ round }) {
    await until(() => round in crowd.seenAt, "A spectator has missed a reveal");
    return crowd.seenAt;
  },
};

function fail(error) {
  writeSync(1, `${JSON.stringify({ error: error.message })}\n`);
  process.exit(1);
}

process.on("uncaughtException", fail);
setTimeout(() => fail(new Error("The load generator ran out of time")), LIFE);

for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...details } = JSON.parse(line);
  console.log(JSON.stringify({ answer: (await orders[order](details)) ?? null }));
}
process.exit(0);
