// Replays the games that test_offline_rules.py sends, and prints how many commands agreed.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { decide, newGame, stateOf } from "../../../web/js/offline/game.js";

/** The page has its own words for these, and says "not just now" for the rest. */
const WORDED = [null, "round_over", "already_picked"];

function shown(game) {
  const { you, may, room } = stateOf(game, 0);
  const { head: _head, version: _version, ...view } = room;
  return { you, may, room: view };
}

let agreed = 0;
for (const { first, steps, nonces, draws } of await json(process.stdin)) {
  const { rules, seats } = first.room;
  const world = {
    now: () => 1000,
    nonce: () => nonces.shift(),
    draw(chances) {
      const { chances: wanted, place } = draws.shift();
      const areSame = wanted.every((chance, each) => Math.abs(chance - chances[each]) < 1e-12);
      assert.ok(areSame, `${JSON.stringify(rules)}: ${chances} should be ${wanted}`);
      return place;
    },
  };
  const names = seats.map(({ name }) => name);
  let game = newGame(rules, names, world);
  assert.deepEqual(shown(game), first);
  for (const { command, refusal, state } of steps) {
    // As after a reload.
    game = JSON.parse(JSON.stringify(game));
    const reason = decide(game, command, world) ?? null;
    assert.equal(reason, WORDED.includes(refusal) ? refusal : "not_allowed");
    assert.deepEqual(shown(game), state);
    agreed++;
  }
  assert.deepEqual([nonces, draws], [[], []]);
}
console.log(`${agreed}`);
