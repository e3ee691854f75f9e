"""Calls an OpenAI-compatible endpoint. The causes of failure quote nothing: a server's error can repeat the mail."""

import os
from typing import Any, Generic, TypeVar

import openai
from django.conf import settings
from pydantic import BaseModel, ValidationError

from memory.check.matching import ReaderUnavailable

RETRIES = 2
DOUBT_AFTER = 3  # calls in a row that do not get through
Answer = TypeVar("Answer", bound=BaseModel)


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Message = Message()
    finish_reason: str | None = None


class Completion(BaseModel):
    """The client library does not check what it is sent, and a gateway may answer 200 with anything."""

    choices: list[Choice]


class Endpoint(Generic[Answer]):
    def __init__(self, prompt: str, schema: dict[str, object], answer: type[Answer], *, probe: str) -> None:
        """`probe` is a message that any working server can answer."""
        self._prompt, self._schema, self._answer, self._probe = prompt, schema, answer, probe
        self._failures, self._outage = 0, ""

    def ask(self, message: str) -> Answer:
        self._give_up_if_down()
        self._failures += 1
        choice = self._complete(message)
        self._failures = 0
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise ReaderUnavailable("the language model refused")
        if choice.finish_reason == "length":
            raise ReaderUnavailable("the language model gave an answer that was cut off")
        try:
            return self._answer.model_validate_json(choice.message.content or "")
        except ValidationError:
            raise ReaderUnavailable("the language model gave an answer that was not the JSON asked for") from None

    def _give_up_if_down(self) -> None:
        """Texts that always fail come first in every run, so a few failures alone must not stop the rest."""
        if self._failures >= DOUBT_AFTER:
            self._failures = 0
            try:
                self._complete(self._probe)
            except ReaderUnavailable as error:
                self._outage = str(error)
        if self._outage:
            raise ReaderUnavailable(self._outage)

    def _complete(self, message: str) -> Choice:
        try:
            with _connect() as client:
                response = client.chat.completions.with_raw_response.create(
                    model=settings.REMY_LLM_MODEL,
                    messages=[{"role": "system", "content": self._prompt}, {"role": "user", "content": message}],
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "facts", "strict": True, "schema": self._schema},
                    },
                )
                return Completion.model_validate_json(response.content).choices[0]
        except openai.APITimeoutError:
            cause = "the language model timed out"
        except openai.APIStatusError as error:
            cause = f"the language model answered {error.status_code}"
        except openai.APIError:
            cause = "the language model was not reached"
        except (ValidationError, IndexError):
            cause = "the language model's server did not answer with a completion"
        except Exception as error:  # the HTTP library has errors of its own for a malformed address or key
            cause = f"the language model could not be called ({type(error).__name__}); check the REMY_LLM settings"
        raise ReaderUnavailable(cause)


def _connect() -> openai.OpenAI:
    options: dict[str, Any] = {
        # The key is read here and not in the settings, so that no error page can show it.
        "api_key": os.environ.get("REMY_LLM_KEY", "").strip() or "none",
        "timeout": settings.REMY_LLM_TIMEOUT,
        "max_retries": RETRIES,
        # A redirect would take the mail to a server that the bank has not named.
        "http_client": openai.DefaultHttpxClient(follow_redirects=False),
    }
    if version := settings.REMY_LLM_API_VERSION:
        return openai.AzureOpenAI(azure_endpoint=settings.REMY_LLM_URL, api_version=version, **options)
    return openai.OpenAI(base_url=settings.REMY_LLM_URL, **options)
