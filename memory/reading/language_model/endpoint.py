"""Calls an OpenAI-compatible endpoint. The causes of failure quote nothing: a server's error can repeat the mail."""

import json
import re
import threading
from collections import Counter
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import openai
from django.conf import settings
from pydantic import BaseModel, ValidationError

from memory.check.judge import ReaderUnavailable, require_no_lock
from memory.reading.language_model.allowed_uses import CallFailed
from memory.reading.language_model.choice import ModelChoice, chosen_model
from memory.reading.language_model.usage_counts import (
    FAILED_CALLS,
    OTHER_CALLS,
    TOKENS_RECEIVED,
    TOKENS_SENT,
    note_usage,
)
from memory.text.digests_and_ids import digest

RETRIES = 2
PROBE = "Answer with the word OK."  # sent after a failure, to learn whether the endpoint is down
SMALLEST_CONTEXT = 2000  # tokens: no server cuts a prompt to fewer
MOST_LETTERS_PER_TOKEN = 5.5  # English prose has about four, and other languages have fewer
# A prompt that exactly fills a usual size of context is suspect, so a lower ratio shows that it was cut.
FEWEST_LETTERS_PER_TOKEN = 3.5
CONTEXT_SIZES = (4096, 8192, 16384)
# The JSON of an answer, without any thinking before it or a Markdown fence around it.
FENCED = re.compile(r"\s*(?:<think>.*?</think>)?\s*(?:```(?:json)?)?(?P<json>.*?)(?:```)?\s*", re.DOTALL)
BAD_REQUEST = (400, 413, 422)
# What a server's own words for a bad request mean. The first match counts.
OBJECTIONS = {
    r"content_filter|responsibleaipolicy": "the provider's content filter blocked the text",
    r"context.(?:length|size|window)|max.model.len|too (?:long|large)": "the text is too long for its context",
    r"json_schema|response_format": "it does not take json_schema; check the server's version or REMY_LLM_API_VERSION",
}
# What to tell the admin, by HTTP status.
ADVICE = {
    401: "check REMY_LLM_KEY",
    403: "check REMY_LLM_KEY, and whether this machine may reach it",
    404: "check REMY_LLM_URL and REMY_LLM_MODEL",
    429: "its rate limit or quota is used up",
}
ReplyModel = TypeVar("ReplyModel", bound=BaseModel)


class ChatMessage(BaseModel):
    """What the model wrote, or why it would not."""

    content: str | None = None
    refusal: str | None = None


class CompletionChoice(BaseModel):
    """One answer, and why it ended."""

    message: ChatMessage = ChatMessage()
    finish_reason: str | None = None


class Usage(BaseModel):
    """The tokens that the server counted."""

    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    """The parts of a chat completion that Remy uses.

    The client library does not check what it is sent, and a gateway may answer 200 with anything.
    """

    choices: list[CompletionChoice]
    usage: Usage | None = None


@dataclass(frozen=True)
class RequestKind(Generic[ReplyModel]):
    """One kind of request: its instructions, and the form of its answer."""

    name: str
    counted_as: str
    prompt: str
    schema: dict[str, object]
    answer: type[ReplyModel]


class NoCompletion(Exception):
    """The server sent no completion. `status` is that of its reply, if there was one."""

    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__(cause)
        self.status = status


class Endpoint:
    """Serves one run or one web request, from several threads. Once it is found to be down, it is left alone."""

    def __init__(self) -> None:
        self.choice = chosen_model()
        self.usage: Counter[str] = Counter()
        self._outage = ""
        self._takes_store = True
        self._counting = threading.Lock()
        self._probing = threading.Lock()

    def ask(self, task: RequestKind[ReplyModel], material: dict[str, Any]) -> ReplyModel:
        """Send the material as JSON, and return the model's answer."""
        require_no_lock()
        if self._outage:
            raise ReaderUnavailable(self._outage)
        try:
            return self._call(task, material)
        except ReaderUnavailable:
            note_usage({FAILED_CALLS: 1})
            raise

    def _call(self, task: RequestKind[ReplyModel], material: dict[str, Any]) -> ReplyModel:
        message = json.dumps(material, ensure_ascii=False)
        request = digest(task.prompt, message)[:16]
        messages = [{"role": "system", "content": task.prompt}, {"role": "user", "content": message}]
        form = {"type": "json_schema", "json_schema": {"name": task.name, "strict": True, "schema": task.schema}}
        try:
            completion = self._complete(task.counted_as, messages=messages, response_format=form)
        except NoCompletion as failure:
            raise self._blame(failure, request) from None
        fault = _fault_in(completion, letters=len(task.prompt) + len(message))
        if fault:
            raise CallFailed(fault, request)
        content = FENCED.fullmatch(completion.choices[0].message.content or "")
        try:
            return task.answer.model_validate_json(content["json"] if content else "")
        except ValidationError:
            raise CallFailed("the language model gave an answer that was not the JSON asked for", request) from None

    def _blame(self, failure: NoCompletion, request: str) -> ReaderUnavailable:
        """Return the error for a failure: `CallFailed` if only this request fails, else that the endpoint is down."""
        if failure.status in BAD_REQUEST:
            return CallFailed(str(failure), request)
        with self._probing:
            if not self._outage and not self._answers_a_probe():
                self._outage = str(failure)
        if self._outage or failure.status == 429:
            return ReaderUnavailable(str(failure))
        return CallFailed(str(failure), request)

    def _answers_a_probe(self) -> bool:
        try:
            self._complete(OTHER_CALLS, messages=[{"role": "user", "content": PROBE}])
        except NoCompletion as failure:
            return failure.status in BAD_REQUEST
        return True

    def _complete(self, counted_as: str, **request: Any) -> Completion:
        """Send one request and count it. Raise `NoCompletion`, with a cause that quotes nothing, if it fails."""
        self._count({counted_as: 1})
        try:
            completion = Completion.model_validate_json(self._post(request))
        except openai.APITimeoutError:
            raise NoCompletion("the language model timed out; see REMY_LLM_TIMEOUT and REMY_LLM_CALLS") from None
        except openai.APIStatusError as error:
            raise NoCompletion(_explain(error), error.status_code) from None
        except openai.APIError:
            raise NoCompletion("the language model was not reached; check REMY_LLM_URL") from None
        except ValidationError:
            completion = Completion(choices=[])
        except Exception as error:  # the HTTP library has errors of its own for a malformed address or key
            cause = f"the language model could not be called ({type(error).__name__}); check the REMY_LLM settings"
            raise NoCompletion(cause) from None
        usage = completion.usage
        if usage:
            self._count({TOKENS_SENT: usage.prompt_tokens or 0, TOKENS_RECEIVED: usage.completion_tokens or 0})
        if not completion.choices:
            raise NoCompletion("the language model's server did not answer with a completion")
        return completion

    def _post(self, request: dict[str, Any]) -> bytes:
        """Post the request, and ask the provider to keep no copy.

        A server that has no such option rejects it, and is from then on asked without.
        """
        with _connect(self.choice) as client:
            create = client.chat.completions.with_raw_response.create
            if self._takes_store:
                try:
                    return bytes(create(model=self.choice.name, store=False, **request).content)
                except openai.APIStatusError as error:
                    if not _rejects_store(error):
                        raise
                    self._takes_store = False
            return bytes(create(model=self.choice.name, **request).content)

    def _count(self, counts: dict[str, int]) -> None:
        with self._counting:
            self.usage.update(counts)
        note_usage(counts)


def object_schema(properties: dict[str, Any]) -> dict[str, object]:
    """Return a schema in the strict and plain form that OpenAI, Azure, vLLM, Ollama and llama.cpp all take."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _fault_in(completion: Completion, *, letters: int) -> str:
    """Return why a completion cannot be trusted, or nothing."""
    choice = completion.choices[0]
    tokens = (completion.usage or Usage()).prompt_tokens or 0
    if _was_cut(tokens, letters):
        return f"the language model's server cut the text to {tokens} tokens; give it a context of 16384 or more"
    if choice.finish_reason == "content_filter":
        return "the provider's content filter blocked the language model's answer"
    if choice.message.refusal:
        return "the language model refused"
    if choice.finish_reason == "length":
        return "the language model gave an answer that was cut off"
    return ""


def _was_cut(tokens: int, letters: int) -> bool:
    """Return whether the server read less than was sent. Ollama says so only by the number of tokens."""
    if tokens < SMALLEST_CONTEXT:
        return False
    fills_a_context = tokens in CONTEXT_SIZES or tokens + 1 in CONTEXT_SIZES
    if fills_a_context:
        return letters / tokens > FEWEST_LETTERS_PER_TOKEN
    return letters / tokens > MOST_LETTERS_PER_TOKEN


def _explain(error: openai.APIStatusError) -> str:
    """Return the cause of an HTTP error in Remy's own words."""
    status = error.status_code
    answered = f"the language model answered {status}"
    if status in ADVICE:
        return f"{answered}; {ADVICE[status]}"
    if error.response.is_redirect:
        return f"{answered}; Remy follows no redirect, so check REMY_LLM_URL"
    if status in BAD_REQUEST:
        for words, meaning in OBJECTIONS.items():
            if re.search(words, error.response.text, re.IGNORECASE):
                return f"{answered}: {meaning}"
    return answered


def _rejects_store(error: openai.APIStatusError) -> bool:
    """Return whether the server objects to the option `store`."""
    words = error.response.text.lower()
    is_unknown = re.search(r"unrecognized|unknown|unsupported|extra.(?:inputs|forbidden)", words)
    return error.status_code in BAD_REQUEST and bool(is_unknown and re.search(r"\bstore\b", words))


def _connect(choice: ModelChoice) -> openai.OpenAI:
    """Return a client for Azure if an API version is set, and else for any OpenAI-compatible server."""
    options: dict[str, Any] = {
        "api_key": choice.key or "none",
        "timeout": settings.REMY_LLM_TIMEOUT,
        "max_retries": RETRIES,
        # A redirect would take the mail to a server that the bank has not named.
        "http_client": openai.DefaultHttpxClient(follow_redirects=False),
    }
    if choice.api_version:
        return openai.AzureOpenAI(azure_endpoint=choice.url, api_version=choice.api_version, **options)
    return openai.OpenAI(base_url=choice.url, **options)
