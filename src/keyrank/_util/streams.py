"""Cut a stream of documents into batches, and work on them in order, on several threads."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_CHARACTERS = 200_000
"""Enough to share the work on each distinct word, and few enough that the arrays stay in the processor's cache."""
DOCUMENT_CHARACTERS = 100
"""What a document counts as beyond its text, so that a stream of empty ones is cut too."""

_worker = threading.local()


def batched(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """If `items` raises, what came before is still yielded first."""
    batch: list[Item] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += length(item) + DOCUMENT_CHARACTERS
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def in_order(work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """`map`, on so many threads, reading only a little ahead."""
    if workers == 1:
        yield from map(work, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[Future[Result]] = deque()
    abandoned = threading.Event()
    pool, remaining = ThreadPoolExecutor(workers, "keyrank", setattr, (_worker, "abandoned", abandoned)), iter(items)
    try:
        while True:
            try:
                pending.append(pool.submit(work, next(remaining)))
            except Exception as error:
                while pending:
                    yield pending.popleft().result()
                if isinstance(error, StopIteration):
                    return
                raise
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def is_abandoned() -> bool:
    """Whether this thread is a worker of `in_order` whose results will never be read, as after Ctrl-C."""
    return hasattr(_worker, "abandoned") and _worker.abandoned.is_set()
