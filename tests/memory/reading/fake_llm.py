"""A chat-completions server on loopback, with OpenAI's and Azure's addresses and Azure's limits on a schema.

A test sets `model` to a function from the text that was sent to a `Response`, and `comparer` to one from the request.
With `context` set, the server silently cuts a longer prompt, as Ollama does.
"""

import json
import re
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

KEY, MODEL = "sk-k3y-of-the-bank", "reader-1"
FIRST_VERSION_WITH_SCHEMAS = "2024-08-01"
KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf", "description"}
KEYWORDS |= {"$defs", "$ref"}
MOST_PROPERTIES, MOST_LEVELS = 100, 5
LETTERS_PER_TOKEN, ANSWER_TOKENS = 4, 50


@dataclass
class Request:
    path: str
    headers: Message
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][0]["content"]

    @property
    def material(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def kind(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "probe")

    @property
    def lines(self):
        return {int(number): line for part in self.material["parts"] for number, line in part["lines"].items()}

    @property
    def text(self):
        return " ".join(self.lines.values())

    @property
    def fields(self):
        schema = self.body["response_format"]["json_schema"]["schema"]
        return schema["properties"]["facts"]["items"]["properties"]["field"]["enum"]


@dataclass
class Response:
    body: dict | str
    status: int = 200
    headers: dict = field(default_factory=dict)


SILENCE = Response("")  # the connection stays open and nothing comes


def completion(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return Response(
        {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": MODEL, "choices": [choice]}
    )


def error(status, message, code=None):
    # Clients wait as long as this header says before they try again.
    body = {"error": {"message": message, "type": "error", "param": None, "code": code or str(status)}}
    return Response(body, status, {"retry-after-ms": "1"})


def fact(field, text, amount="", due="", *, lines=(1,), cells=None, **more):
    named = [{"name": name, "value": value} for name, value in (cells or {}).items()]
    values = {"lines": lines, "field": field, "text": text, "client": "", "person": "", "amount": amount, "due": due}
    return values | {"happened": "", "cells": named, "sure": True} | more


def facts(*reported, excluded=()):
    flags = [{"line": line, "words": words} for line, words in excluded]
    return completion(json.dumps({"excluded": flags, "facts": reported}))


def links(*found):
    named = [{"statement": statement, "fact": stored, "relation": relation} for statement, stored, relation in found]
    return completion(json.dumps({"links": named}))


def claims(*written):
    """Each is a text and the numbers of the facts that it cites."""
    return completion(json.dumps({"claims": [{"text": text, "facts": cited} for text, cited in written]}))


def queries(*planned):
    return completion(json.dumps({"queries": planned}))


def schema_fault(schema):
    if schema.get("type") != "object" or "anyOf" in schema:
        return "the root must be an object"
    nodes = list(_nodes(schema, 1))
    if sum(len(node.get("properties", ())) for node, _ in nodes) > MOST_PROPERTIES:
        return "too many properties"
    for node, level in nodes:
        unknown = set(node) - KEYWORDS
        if unknown:
            return f"'{min(unknown)}' is not permitted"
        if node.get("type") == "object":
            if level > MOST_LEVELS:
                return "too deeply nested"
            if node.get("additionalProperties") is not False:
                return "'additionalProperties' must be false"
            if set(node.get("required", ())) != set(node.get("properties", ())):
                return "every property must be required"
    return ""


def _nodes(node, level):
    yield node, level
    for child in (*node.get("properties", {}).values(), *node.get("$defs", {}).values()):
        yield from _nodes(child, level + 1)
    for child in (*node.get("anyOf", ()), *filter(None, [node.get("items")])):
        yield from _nodes(child, level)


class FakeLLM(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.stopping = threading.Event()
        self.says()
        self.comparer = lambda request: links()
        self.writer = lambda request: claims()
        self.planner = lambda request: queries()
        self.outage = None  # a response to every request
        self.context = None
        self.knows_store = True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def says(self, *reported, excluded=()):
        self.model = lambda text: facts(*reported, excluded=excluded)

    def asked(self, kind):
        return [request for request in self.requests if request.kind == kind]

    def respond(self, request):
        self.requests.append(request)
        return self._objection_to_address(request) or self._objection_to_format(request) or self._ask_model(request)

    def _ask_model(self, request):
        if self.outage:
            return self.outage
        if "store" in request.body and not self.knows_store:
            return error(400, "Unrecognized request argument supplied: store")
        if request.kind == "probe":
            return completion("OK")
        if request.kind == "claims":
            return self.writer(request)
        if request.kind == "queries":
            return self.planner(request)
        response = self.comparer(request) if request.kind == "links" else self.model(request.text)
        if response.status != 200 or not isinstance(response.body, dict):
            return response
        tokens = sum(len(message["content"]) for message in request.body["messages"]) // LETTERS_PER_TOKEN
        usage = {"prompt_tokens": min(tokens, self.context or tokens), "completion_tokens": ANSWER_TOKENS}
        return Response(response.body | {"usage": usage})

    def _objection_to_address(self, request):
        url = urlsplit(request.path)
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        azure = re.fullmatch(r"/openai/deployments/([^/]+)/chat/completions", url.path)
        if azure:
            model = azure[1]
            key = request.headers.get("api-key") or bearer
            version = parse_qs(url.query).get("api-version")
            if not version:
                return error(404, "Resource not found")
            if version[0] < FIRST_VERSION_WITH_SCHEMAS and "response_format" in request.body:
                return error(400, "json_schema needs a later api-version")
        elif url.path == "/v1/chat/completions":
            model = request.body.get("model")
            key = bearer
        else:
            return error(404, "Resource not found")
        if key != KEY:
            return error(401, f"Incorrect API key provided: {key}")
        if model != MODEL:
            return error(404, f"The model {model} does not exist")
        return None

    def _objection_to_format(self, request):
        asked = request.body.get("response_format", {})
        if asked.get("type") != "json_schema":
            return None
        nested = asked.get("json_schema", {})
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", nested.get("name", "")):
            return error(400, "Invalid 'response_format.json_schema.name'")
        fault = nested.get("strict") and schema_fault(nested.get("schema", {}))
        return error(400, f"Invalid schema for response_format: {fault}") if fault else None


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.respond(Request(self.path, self.headers, body))
        if response is SILENCE:
            self.server.stopping.wait()
            return
        is_json = isinstance(response.body, dict)
        content = (json.dumps(response.body) if is_json else response.body).encode()
        headers = {"Content-Type": "application/json" if is_json else "text/html", "Content-Length": len(content)}
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
