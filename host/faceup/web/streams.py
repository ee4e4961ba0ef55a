"""Server-sent events, fed from any thread."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any

from fastapi import Depends, HTTPException, Request
from fastapi.sse import EventSourceResponse, ServerSentEvent

MOST_VIEWERS = 100
MOST_UNSENT = 1000  # a viewer that falls further behind is dropped, and reconnects

Event = tuple[str, Any]
Subscribe = Callable[[Callable[[Any], None]], Callable[[], None]]
_END = object()


class Streams:
    def __init__(self) -> None:
        self._queues: set[asyncio.Queue[Any]] = set()

    def close(self) -> None:
        """Ends every stream, which would otherwise keep the server from stopping."""
        for queue in self._queues:
            queue.put_nowait(_END)

    @property
    def full(self) -> bool:
        return len(self._queues) >= MOST_VIEWERS

    async def events(
        self, sources: Sequence[Subscribe], told: Callable[[list[Any]], list[Event]]
    ) -> AsyncIterator[ServerSentEvent]:
        """`told` turns each batch of news into events. Its first batch is empty."""
        loop = asyncio.get_running_loop()
        queue: asyncio.Queue[Any] = asyncio.Queue()

        def put(news: Any) -> None:
            if queue.qsize() <= MOST_UNSENT:
                queue.put_nowait(news if queue.qsize() < MOST_UNSENT else _END)

        def hear(news: Any) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(put, news)

        with ExitStack() as stack:
            self._queues.add(queue)
            stack.callback(self._queues.discard, queue)
            for subscribe in sources:
                stack.callback(subscribe(hear))
            yield ServerSentEvent(retry=1000)
            batch: list[Any] = []
            while _END not in batch:
                for name, data in await asyncio.to_thread(told, batch):
                    yield ServerSentEvent(event=name, raw_data=json.dumps(data))
                batch = [await queue.get()]
                while not queue.empty():
                    batch.append(queue.get_nowait())


async def _room(request: Request) -> None:
    if request.app.state.streams.full:
        raise HTTPException(503, f"{MOST_VIEWERS} are watching already, which is the limit.")


# The options of a route that yields events.
STREAM: dict[str, Any] = {"response_class": EventSourceResponse, "dependencies": [Depends(_room)]}
