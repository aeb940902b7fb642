import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { RoomPlayback } from "../../../web/js/room/playback.js";
import { TournamentPlayback } from "../../../web/js/tournament/playback.js";
import { FakeNetwork, FakeTimers } from "./fakes.js";

/** The Python client passes the same vectors. */
const file = JSON.parse(readFileSync(new URL("../../client/seal_vectors.json", import.meta.url)));
const VERDICTS = { sound: "checked", unchecked: "unseen", broken: "broken" };

const hashed = (text) => text && createHash("sha256").update(`K7M2QX:${text}`).digest("hex");

function frameOf(kind, step) {
  const seals = (step.seals ?? [null, null]).map(hashed);
  const last = step.last ? { ...file.last, ...step.last } : null;
  if (kind === "tournament") {
    const me = { player: 41, seal: seals[0], opponent: { player: 377, seal: seals[1] }, last };
    return { tournament: { ...file.tournament, ...step }, me };
  }
  const seats = seals.map((seal, seat) => ({
    ...file.seat,
    seal,
    out: !!step.out?.includes(seat),
  }));
  const offer = step.offer ? { ...step.offer, seal: hashed(step.offer.seal) } : null;
  return { room: { ...file.room, ...step, seats, last, offer }, you: "you" in step ? step.you : 0 };
}

for (const { name, kind, steps, verdict } of file.vectors) {
  test(name, async () => {
    const timers = new FakeTimers();
    const network = new FakeNetwork(timers);
    const drawn = [];
    let notes = "null";
    const storage = { read: () => JSON.parse(notes), write: (n) => (notes = JSON.stringify(n)) };
    const Player = kind === "room" ? RoomPlayback : TournamentPlayback;
    const player = new Player(network.transports, timers, storage, {
      draw: ({ receipt }) => drawn.push(VERDICTS[receipt?.finding ?? "unchecked"]),
      onStatus() {},
      onState() {},
      name: () => "Sam",
      call: () => ["Rock", "Paper", "Scissors"],
      beat: () => 1,
      isVisible: () => true,
    });
    player.wake();
    for (const step of steps) {
      const { send, gesture, seat } = step;
      if (send === "rematch") player.pick({ gesture, type: send });
      else if (send) player.pick({ gesture, seat });
      else {
        const ack = step.ack ? network.link.commands().at(-1).id : 0;
        network.link.receive({ type: "state", may: [], ack, ...frameOf(kind, step) });
      }
      await new Promise(setImmediate);
      if (!step.isBrief) timers.pass(20);
    }
    assert.equal(drawn.includes("broken") ? "broken" : drawn.at(-1), verdict);
  });
}
