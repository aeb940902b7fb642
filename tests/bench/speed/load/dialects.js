// How to talk to each server. `create` gives a room. `enter` takes a seat in it, calls `show` with
// each view from then on, and returns the function that picks. A refusal throws.

import { randomBytes } from "node:crypto";
import { pack, unpackMultiple } from "@colyseus/msgpackr";
import { Protocol } from "@colyseus/shared-types";
import { NAMES } from "../peers/game.js";
import { Follower } from "./patches.js";
import { post, Wire } from "./wire.js";

const VIEW = '"room":';

const newToken = () => randomBytes(16).toString("hex");
const newCode = () => randomBytes(4).toString("hex");

let parsed = { text: null, value: null };

/** A room's sockets get the same view one after another, and parsing is most of the load's work. */
function parse(text) {
  if (text !== parsed.text) parsed = { text, value: JSON.parse(text) };
  return parsed.value;
}

const roshambo = {
  create: async (port) => (await post(port, "/api/rooms", { best_of: null })).code,

  /** A null seat watches. */
  enter(port, code, seat, show) {
    const own = `{"type":"state","you":${seat},`;
    let id = 0;
    const wire = new Wire(port, `/ws/${code}`, {
      onOpen() {
        wire.send(JSON.stringify({ type: "hello", token: newToken(), name: NAMES[seat] }));
        if (seat !== null) wire.send(JSON.stringify({ type: "join", id: ++id }));
      },
      onMessage(data) {
        const frame = data.toString();
        if (!frame.startsWith('{"type":"state"')) throw new Error(`Refused: ${frame}`);
        if (frame.startsWith(own)) show(parse(frame.slice(frame.indexOf(VIEW) + VIEW.length, -1)));
      },
    });
    return (round, gesture) =>
      wire.send(`{"type":"pick","id":${++id},"round":${round},"gesture":"${gesture}"}`);
  },
};

/** Socket.IO's framing over Engine.IO's. Returns the function that emits. */
function openSocketIo(port, namespace, { auth = {}, onConnect, onEvent }) {
  const event = `42${namespace}`;
  const wire = new Wire(port, "/socket.io/?EIO=4&transport=websocket", {
    onMessage(data) {
      const packet = data.toString();
      if (packet.startsWith(event)) onEvent(parse(packet.slice(event.length)));
      else if (packet === "2") wire.send("3");
      else if (packet.startsWith("0")) wire.send(`40${namespace}${JSON.stringify(auth)}`);
      else if (packet.startsWith("40")) onConnect?.();
      else throw new Error(`Refused: ${packet}`);
    },
  });
  return (...message) => wire.send(event + JSON.stringify(message));
}

const socketio = {
  create: newCode,

  enter(port, code, seat, show) {
    const emit = openSocketIo(port, "", {
      auth: { code, seat, token: newToken() },
      onEvent([name, body]) {
        if (name !== "state") throw new Error(`Refused: ${body}`);
        show(body);
      },
    });
    return (round, gesture) => emit("pick", { round, gesture });
  },
};

const boardgame = {
  async create(port) {
    const setup = { numPlayers: 2, setupData: { code: newCode() } };
    return (await post(port, "/games/duel/create", setup)).matchID;
  },

  enter(port, match, seat, show) {
    const playerID = String(seat);
    let state;
    const emit = openSocketIo(port, "/duel,", {
      onConnect: () => emit("sync", match, playerID, null, 2),
      onEvent([name, , body]) {
        if (name === "matchData") return;
        state = name === "sync" ? body.state : body;
        show(state.G);
      },
    });
    return (...args) => {
      const action = { type: "MAKE_MOVE", payload: { type: "pick", args, playerID } };
      emit("update", action, state._stateID, match, playerID);
    };
  },
};

function viewOfSchema({ code, round, seats, last }) {
  const picks = [last.pick0, last.pick1];
  const nonces = [last.nonce0, last.nonce1];
  const winners = last.winner < 0 ? [] : [last.winner];
  return { code, round, seats, last: { round: last.round, picks, nonces, winners } };
}

/** Returns the function that picks. */
async function openColyseus(port, room, seat, onData) {
  const { processId, roomId, sessionId } =
    seat === 0 ? room : await post(port, `/matchmake/joinById/${room.roomId}`, {});
  const wire = new Wire(port, `/${processId}/${roomId}?sessionId=${sessionId}`, {
    onMessage(data) {
      if (data[0] === Protocol.JOIN_ROOM) wire.send(Buffer.of(Protocol.JOIN_ROOM));
      else if (data[0] === Protocol.ERROR) throw new Error(`Refused: ${data}`);
      else onData(data);
    },
  });
  const header = Buffer.concat([Buffer.of(Protocol.ROOM_DATA), pack("pick")]);
  return (round, gesture) => wire.send(Buffer.concat([header, pack({ round, gesture })]));
}

const colyseus = {
  /** Making a room reserves its first seat. */
  create: (port) => post(port, "/matchmake/create/duel", {}),

  enter(port, room, seat, show) {
    const follower = new Follower();
    return openColyseus(port, room, seat, (data) => {
      follower.apply(data, { offset: 1 });
      show(viewOfSchema(follower.state));
    });
  },
};

/** A lean peer's client keeps the view itself. Returns the function that takes each message. */
function keepView(show) {
  const view = { isSealed: false, round: 1, seats: [{ score: 0 }, { score: 0 }], last: null };
  return ([name, body]) => {
    if (name === "picked") view.seats[body.seat].seal = true;
    if (name === "reveal") {
      Object.assign(view, { round: body.round + 1, last: body });
      for (const seat of view.seats) seat.seal = null;
      for (const winner of body.winners) view.seats[winner].score++;
    }
    show(view);
  };
}

const leanSocketio = {
  create: newCode,

  enter(port, code, seat, show) {
    const emit = openSocketIo(port, "", { auth: { code, seat }, onEvent: keepView(show) });
    return (round, gesture) => emit("pick", { round, gesture });
  },
};

const leanColyseus = {
  create: colyseus.create,

  enter(port, room, seat, show) {
    const hear = keepView(show);
    return openColyseus(port, room, seat, (data) => hear(unpackMultiple(data.subarray(1))));
  },
};

export const DIALECTS = { roshambo, socketio, boardgame, colyseus, leanSocketio, leanColyseus };
