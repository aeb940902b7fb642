// Colyseus in memory, as small as the game can be: no shared state, just "picked" and "reveal".

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { GESTURES, HOST, PORT, winnersOf } from "./game.js";

class Duel extends Room {
  maxClients = 2;
  // There is nothing to patch, and a rate of null would start a 60 Hz timer in every room.
  patchRate = 3_600_000;
  picks = [null, null];

  onCreate() {
    this.onMessage("pick", (client, { round, gesture }) => {
      const { picks } = this;
      const seat = client.userData;
      picks[seat] = gesture;
      if (!picks[1 - seat]) return this.broadcast("picked", { seat });
      const winners = winnersOf(picks.map((each) => GESTURES.indexOf(each)));
      this.broadcast("reveal", { round, picks, winners });
      this.picks = [null, null];
    });
  }

  onJoin(client) {
    client.userData = this.clients.length - 1;
    client.send("joined");
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("duel", Duel);
await server.listen(PORT, HOST);
