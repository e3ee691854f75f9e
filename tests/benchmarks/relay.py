"""Measures Remy with a language model that cannot be served: the model's answers are recorded in files.

    python -m tests.benchmarks.relay FOLDER [--uses all] -- COMMAND...

Each call is one round. It runs the command against an endpoint on loopback that answers from FOLDER/KEY.answer, where
KEY is a digest of the request. A request without an answer gets an empty one, so that the round goes on, and is put in
a bundle under FOLDER/open/. Have a model answer each bundle, and call again. Only a round with nothing open counts.
"""

import argparse
import hashlib
import json
import math
import os
import subprocess
import sys
import threading
import urllib.request
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

Json = dict[str, Any]
EMPTY = json.dumps({"excluded": [], "facts": [], "links": []})
BUNDLE = """\
Answer each request below as the model behind an endpoint would: from the system message and that request alone.
Open no other file, and let no request inform another. Write one JSON object to {answers}
that maps each request's key to its answer, which is an object of the schema below.

# System message

{prompt}

# Schema of an answer

{schema}

# Requests

{requests}
"""
MOST_TOKENS = 1500  # of a served model's answer: a small one can go on for ever
PATIENCE = 3600  # seconds


class Relay(ThreadingHTTPServer):
    """Answers from files. With `upstream`, it asks that server for what is missing, and records the answer."""

    def __init__(self, folder: Path, upstream: str = "") -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests: dict[str, Json] = {}
        self.open: dict[str, Json] = {}
        self.calls: list[str] = []
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def answer(self, sent: Json) -> str:
        request = {name: sent[name] for name in ("messages", "response_format") if name in sent}
        key = key_of(request)
        self.requests[key] = request
        self.calls.append(kind_of(request))
        recorded = self.folder / f"{key}.answer"
        if self.upstream and not recorded.exists():
            recorded.write_text(self._ask_upstream(sent), encoding="utf-8")
        if recorded.exists():
            return recorded.read_text(encoding="utf-8")
        self.open[key] = request
        return EMPTY

    def _ask_upstream(self, sent: Json) -> str:
        body = json.dumps(sent | {"max_tokens": MOST_TOKENS}).encode()
        call = urllib.request.Request(f"{self.upstream}/chat/completions", body, {"Content-Type": "application/json"})
        with urllib.request.urlopen(call, timeout=PATIENCE) as response:
            return json.load(response)["choices"][0]["message"]["content"] or ""


class Handler(BaseHTTPRequestHandler):
    server: Relay

    def do_POST(self) -> None:
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": self.server.answer(sent)}
        body = json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def key_of(request: Json) -> str:
    text = json.dumps(request, ensure_ascii=False, indent=1, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def kind_of(request: Json) -> str:
    """Return "facts" for a request to read, and "links" for one to compare."""
    return request.get("response_format", {}).get("json_schema", {}).get("name", "probe")


def take_in_answers(folder: Path) -> None:
    """Record the answers to the last round's bundles, and clear the bundles away."""
    for path in sorted(folder.glob("open/*.json")):
        for key, answer in json.loads(path.read_text(encoding="utf-8")).items():
            if not (key.isalnum() and isinstance(answer, dict)):
                sys.exit(f"{path}: {key} is no key with an answer")
            (folder / f"{key}.answer").write_text(json.dumps(answer, ensure_ascii=False), encoding="utf-8")
    for path in folder.glob("open/*"):
        path.unlink()


def write_bundles(folder: Path, requests: dict[str, Json], size: int) -> list[Path]:
    """Deal the requests out like cards, so that one client's items seldom meet in a bundle."""
    (folder / "open").mkdir(exist_ok=True)
    paths = []
    for kind in sorted({kind_of(request) for request in requests.values()}):
        keys = [key for key, request in requests.items() if kind_of(request) == kind]
        count = math.ceil(len(keys) / size)
        for number in range(count):
            path = folder / "open" / f"{kind}-{number + 1:02}.md"
            _write_bundle(path, {key: requests[key] for key in keys[number::count]})
            paths.append(path)
    return paths


def _write_bundle(path: Path, requests: dict[str, Json]) -> None:
    first = next(iter(requests.values()))
    entries = [f"## {key}\n\n{request['messages'][-1]['content']}" for key, request in sorted(requests.items())]
    text = BUNDLE.format(
        answers=path.with_suffix(".json").resolve(),
        prompt=first["messages"][0]["content"],
        schema=json.dumps(first["response_format"]["json_schema"]["schema"]),
        requests="\n\n".join(entries),
    )
    path.write_text(text, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs="+")
    parser.add_argument("--uses", default="all", help="the value of REMY_LLM_USES")
    parser.add_argument("--bundle", type=int, default=40, help="the most requests in one bundle")
    options = parser.parse_args()
    take_in_answers(options.folder)
    with Relay(options.folder) as relay:
        settings = {"REMY_LLM_URL": relay.url, "REMY_LLM_MODEL": "recorded", "REMY_LLM_USES": options.uses}
        status = subprocess.run(options.command, env=os.environ | settings, check=False).returncode
    calls = Counter(relay.calls)
    print(f"\nCalls to read: {calls['facts']}. Calls to compare: {calls['links']}.")
    if not relay.open:
        print("Nothing is open, so this round counts.")
        return status
    print(f"{len(relay.open)} requests are open, so this round does not count. Have these answered:")
    for path in write_bundles(options.folder, relay.open, options.bundle):
        print(path)
    return 1


if __name__ == "__main__":
    sys.exit(main())
