"""The network between a phone and a server, with its faults: a real relay on loopback."""

import asyncio
import contextlib
import re
import threading


async def _a_few_turns():
    for _ in range(10):
        await asyncio.sleep(0)


class Network:
    """Its `url` stands in for the server's. With `tls` and `prefix`, it is also a proxy."""

    def __init__(self, server, up=0.0, down=0.0, prefix="", tls=None):
        self.sockets = "pass"
        """What becomes of a new WebSocket: "pass", "refuse" or "hang"."""
        self.connected = True
        self.proxy_says = None
        """What a new connection gets in place of the server's answer, which may be nothing."""
        self.downloaded = 0
        self._port, self._delays, self._prefix = server.port, (up, down), prefix
        self._writers, self._websockets, self._stalled, self._deaf = set(), set(), set(), set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0, ssl=tls))
        port = self._listener.sockets[0].getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{port}{prefix}"

    def cut(self):
        """Drop every connection, and refuse new ones until `connected` is set again."""
        self.connected = False
        self._run(self._drop())

    def stall(self):
        """The open sockets fall silent, and neither end is told."""
        self._stalled |= self._websockets

    def deafen(self):
        """The open sockets go on carrying what the phone sends, but nothing back."""
        self._deaf |= self._websockets

    def close(self):
        self.cut()
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _drop(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _stop(self):
        # asyncio leaks a socket that is half accepted when its listener closes.
        self._loop.remove_reader(self._listener.sockets[0])
        await _a_few_turns()
        self._listener.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)
        await _a_few_turns()

    async def _relay(self, from_phone, to_phone):
        writers = [to_phone]
        with contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
            if self.proxy_says is not None:
                await from_phone.readuntil(b"\r\n\r\n")
                to_phone.write(self.proxy_says)
                await from_phone.read()
            elif self.connected:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                writers.append(to_server)
                self._writers.update(writers)
                await asyncio.gather(
                    self._carry(from_phone, to_server, to_phone, self._upward, self._delays[0]),
                    self._carry(from_server, to_phone, to_phone, self._downward, self._delays[1]),
                )
        for writer in writers:
            self._writers.discard(writer)
            writer.transport.abort()

    async def _carry(self, reader, writer, line, treat, delay):
        def later(action, *args):
            if line not in self._stalled:
                self._loop.call_later(delay, lambda: writer.is_closing() or action(*args))

        while data := await reader.read(65536):
            later(writer.write, treat(data, line))
        later(writer.close)
        await asyncio.sleep(delay)

    def _upward(self, data, line):
        if b"upgrade: websocket" in data.lower():
            self._websockets.add(line)
            if self.sockets == "refuse":
                raise ConnectionRefusedError
            if self.sockets == "hang":
                self._stalled.add(line)
        if self._prefix and (request := re.match(rb"(GET|HEAD|POST) (\S+)", data)):
            path, prefix = request[2], self._prefix.encode()
            inside = path.removeprefix(prefix) if path.startswith(prefix) else b"/outside"
            return request[1] + b" " + inside + data[request.end() :]
        return data

    def _downward(self, data, line):
        self.downloaded += len(data)
        return b"" if line in self._deaf else data
