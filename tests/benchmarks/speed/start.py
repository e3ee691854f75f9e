"""Times the first chat messages after the server has started, and the same kinds of message later."""

import time

from memory.access import book_of
from tests.benchmarks.speed.server import Visitor, gunicorn

PAUSES = (0, 10)  # seconds from the server's first answer to the first message
MESSAGES = {
    "question": ("When did we last meet?", "What do I owe them?"),
    "note": ("He has bought a flat in Lugano.", "She plans to retire in 2031."),
}


def first_messages(advisor):
    clients = list(book_of(advisor).order_by("pk"))
    for pause in PAUSES:
        with gunicorn("--workers", "1") as address:  # so that the second message meets the same process
            visitor = Visitor(address, advisor)
            time.sleep(pause)
            visitor.ask("/chat/")
            for kind, texts in MESSAGES.items():
                for ordinal, text in zip(("first", "second"), texts, strict=True):
                    visitor.ask("/chat/", text=text, client=clients.pop().id)
                    assert visitor.timings[-1].is_ok
                    yield f"Chat {pause} s after a start, {ordinal} {kind}, ms", visitor.timings[-1].milliseconds
