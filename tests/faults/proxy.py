"""The network between a worker and Redis, on loopback, to be broken at a chosen moment."""

import contextlib
import socket
import threading


class _Link:
    def __init__(self, worker, redis):
        self.worker, self.redis = worker, redis
        self.deaf = False

    def cut(self):
        for end in (self.worker, self.redis):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Proxy:
    def __init__(self, redis):
        self.blocked = False
        """While true, new connections are dropped."""
        self._target = ("127.0.0.1", redis.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"
        self._links = []
        self._marker, self.replies_to_lose = b"", 0
        self._thread = threading.Thread(target=self._accept)

    def lose_reply_to(self, marker):
        """Pass on the write that holds these bytes, and nothing back on that connection."""
        self._marker, self.replies_to_lose = marker, 1

    def deafen(self):
        """Lose all that Redis sends on the open connections, with no sign of it."""
        for link in self._links[:]:
            link.deaf = True

    def inject(self, data):
        """Say this to the worker, as if Redis had."""
        for link in self._links[:]:
            link.worker.sendall(data)

    def cut(self):
        for link in self._links[:]:
            link.cut()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.blocked = True
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._listener.close()
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1]).start()

    def _serve(self, worker):
        with worker, contextlib.suppress(OSError), socket.create_connection(self._target) as redis:
            for end in (worker, redis):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._links.append(link := _Link(worker, redis))
            if not self.blocked:
                replies = threading.Thread(target=self._pass_replies, args=[link])
                replies.start()
                self._pass_commands(link)
                replies.join()
            self._links.remove(link)

    def _pass_commands(self, link):
        with contextlib.suppress(OSError):
            while data := link.worker.recv(65536):
                if self.replies_to_lose and self._marker in data:
                    self.replies_to_lose -= 1
                    link.deaf = True
                link.redis.sendall(data)
        link.cut()

    def _pass_replies(self, link):
        with contextlib.suppress(OSError):
            while data := link.redis.recv(65536):
                if not link.deaf:
                    link.worker.sendall(data)
        link.cut()
