import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { ServerClock } from "../../../web/js/net/clock.js";
import { sha256 } from "../../../web/js/play/sha256.js";
import { RoomPlayback } from "../../../web/js/room/playback.js";
import { FakeNetwork, FakeTimers } from "./fakes.js";

const { page: text } = JSON.parse(
  readFileSync(new URL("../../../web/locales/en.json", import.meta.url)),
);
const BEAT = 420;
const HOUR = 3_600_000;
const seat = (score) => ({ name: "", score, wins: 0, seal: null, out: false });
const room = (more) => ({
  head: "a",
  phase: "playing",
  round: 1,
  rules: { mode: "online" },
  seats: [seat(0), seat(0)],
  series: { recent: [] },
  last: null,
  winner: null,
  ...more,
});

function revealed(at) {
  const last = {
    round: 1,
    picks: ["paper", "rock"],
    nonces: [],
    winners: [0],
    late: [],
    out: [],
    point: 0,
    counts: true,
    at,
  };
  return room({ round: 2, seats: [seat(1), seat(0)], last, series: { recent: [last] } });
}

/** Play one reveal on a phone whose clock is `skew` ahead, and `up` and `down` from the server. */
function watch({ skew = 0, up = 0, down = 0, words = text.calls.usual.words, missedBy = 0 }) {
  const timers = new FakeTimers();
  const network = new FakeNetwork(timers);
  const serverTime = () => timers.now() - skew;
  const drawn = [];
  let notes = null;
  const storage = { read: () => notes, write: (newer) => (notes = newer) };
  new RoomPlayback(network.transports, timers, storage, {
    draw: (shown) => drawn.push({ ...shown, at: serverTime() }),
    onStatus() {},
    onState() {},
    call: () => words,
    beat: () => BEAT,
    isVisible: () => true,
  }).wake();
  network.link.state(room());
  for (let ping = 0; ping < 3; ping++) {
    timers.pass(up);
    const now = serverTime();
    timers.pass(down);
    network.link.pong("a", now);
  }
  const at = serverTime() - missedBy;
  timers.pass(down);
  network.link.state(revealed(at));
  timers.pass(3000);
  const landing = drawn.findIndex(({ reveal }) => reveal);
  return { after: drawn[landing].at - at, before: drawn.slice(0, landing) };
}

test("the hands land at one instant, whatever a phone's delay, clock or call", () => {
  const phones = [
    {},
    { up: 300, down: 300 },
    { down: 300 },
    { up: 150, down: 150, skew: HOUR },
    { skew: -HOUR },
    { words: text.calls.second.words },
    { words: text.calls.janken.afterTie, up: 300, down: 300 },
  ];
  for (const phone of phones) assert.equal(Math.round(watch(phone).after), 4 * BEAT);
});

test("a reveal that was missed gets the whole count", () => {
  const { after, before } = watch({ missedBy: HOUR });
  assert.equal(after, HOUR + 4 * BEAT);
  const words = before.map(({ count }) => count?.word).filter(Boolean);
  assert.deepEqual(words, ["Rock", "Paper", "Scissors"]);
});

test("nothing gives the result away during the count", () => {
  for (const { room } of watch({}).before) {
    assert.deepEqual([room.last, room.series.recent, room.seats[0].score], [null, [], 0]);
  }
});

test("the clock keeps its best ping, until the device's own time is reset", () => {
  const timers = new FakeTimers();
  const clock = new ServerClock(timers);
  clock.learn(timers.now() - 20, timers.now() - 10 + HOUR);
  clock.learn(timers.now() - 900, timers.now() - 10 + HOUR);
  assert.equal(clock.now(), timers.now() + HOUR);
  clock.learn(timers.now() - 100, timers.now() - 50 - HOUR);
  assert.equal(clock.now(), timers.now() - HOUR);
});

test("SHA-256 agrees with Node's at every length across four blocks", () => {
  for (let length = 0; length < 260; length++) {
    const message = "K7:é".repeat(length).slice(0, length);
    assert.equal(sha256(message), createHash("sha256").update(message).digest("hex"));
  }
});
