// Socket.IO with its Redis adapter, as small as the game can be: a pick waits in Redis for the
// other, and the players get "picked" and "reveal". It has no seals, seats or history.

import { createServer } from "node:http";
import { createShardedAdapter } from "@socket.io/redis-adapter";
import { Redis } from "ioredis";
import { Server } from "socket.io";
import { GESTURES, HOST, PORT, winnersOf } from "./game.js";

const redis = new Redis(process.argv[3], { enableAutoPipelining: true });
// Gives the other player's pick, or else keeps this one.
const lua = `return redis.call('GETDEL', KEYS[1]) or not redis.call('SET', KEYS[1], ARGV[1], 'EX', 3600)`;
redis.defineCommand("pick", { numberOfKeys: 1, lua });

const http = createServer();
const io = new Server(http, {
  adapter: createShardedAdapter(redis.duplicate(), redis.duplicate()),
  transports: ["websocket"],
  serveClient: false,
});

io.on("connection", (socket) => {
  const { code, seat } = socket.handshake.auth;
  socket.join(code);
  socket.emit("joined");
  socket.on("pick", async ({ round, gesture }) => {
    const other = await redis.pick(`${code}:${round}`, gesture);
    if (!other) return io.to(code).emit("picked", { seat });
    const picks = seat === 0 ? [gesture, other] : [other, gesture];
    const winners = winnersOf(picks.map((each) => GESTURES.indexOf(each)));
    io.to(code).emit("reveal", { round, picks, winners });
  });
});

http.listen(PORT, HOST);
