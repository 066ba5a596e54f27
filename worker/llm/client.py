"""The client for an OpenAI-compatible server."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import openai

from quizgen.types import UserError
from worker.llm.prompt import Parser, Prompt, T, usable
from worker.llm.settings import Endpoint

logger = logging.getLogger(__name__)

AT_ONCE = 4
#: How often a prompt is sent when its replies are cut off or malformed.
TRIES = 3
#: A reply that was cut off gets this many times the room. Reasoning models need it.
MORE_ROOM = 4

_CAUSES = {
    401: "refused the key: check QUIZGEN_LLM_KEY",
    403: "refused the key: check QUIZGEN_LLM_KEY",
    404: "has no such model or path: check QUIZGEN_LLM_MODEL, and that QUIZGEN_LLM_URL ends in /v1",
    429: "is over its rate limit or quota: try again later",
}


class Server:
    def __init__(self, endpoint: Endpoint) -> None:
        self.name, self._endpoint = endpoint.model, endpoint
        self._address = urlsplit(endpoint.url).netloc.rpartition("@")[2]
        #: Some hosted models refuse `max_tokens`, a temperature or a seed.
        self._takes_sampling = True
        # The library retries time-outs, rate limits and server faults, and honours Retry-After.
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key="set with the headers",
            timeout=endpoint.timeout,
            max_retries=endpoint.retries,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                # A proxy from the environment could read plain HTTP.
                trust_env=urlsplit(endpoint.url).scheme == "https",
                event_hooks={"request": [self._set_headers]},
            ),
        )

    def _set_headers(self, request: Any) -> None:
        """Only these are sent: the library adds others from OPENAI_ variables."""
        basic = request.url.userinfo and request.headers.get("Authorization")
        authorization = f"Bearer {self._endpoint.key}" if self._endpoint.key else basic
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": "quizgen",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
                **({"Authorization": authorization} if authorization else {}),
            }
        )

    def ask(self, prompts: Sequence[Prompt], parse: Parser[T]) -> list[list[T]]:
        """What each prompt's reply holds.

        If the server fails part-way, what it did send is returned, and the next call fails.
        """
        faults: list[UserError] = []

        def attempt(prompt: Prompt) -> list[T]:
            try:
                return [] if faults else self._ask(prompt, parse)
            except UserError as fault:
                faults.append(fault)
                return []

        with ThreadPoolExecutor(AT_ONCE) as pool:
            found = list(pool.map(attempt, prompts))
        if faults and not any(found):
            raise faults[0]
        if faults:
            logger.info("Keeping the replies so far. %s", faults[0])
        return found

    def _ask(self, prompt: Prompt, parse: Parser[T]) -> list[T]:
        understood = False
        for _ in range(TRIES):
            if reply := _reply(self._send(prompt)):
                understood = True
                text, cut_off = reply
                if found := parse(usable(text, cut_off)):
                    return found
                room = prompt.most_tokens * (MORE_ROOM if cut_off else 1)
                prompt = replace(prompt, most_tokens=room, temperature=0.7, seed=prompt.seed + 1)
        if not understood:
            raise self._fault("does not reply as an OpenAI-compatible one: check QUIZGEN_LLM_URL")
        return []

    def _send(self, prompt: Prompt) -> bytes:
        try:
            if self._takes_sampling:
                try:
                    return self._post(
                        prompt,
                        max_tokens=prompt.most_tokens,
                        temperature=prompt.temperature,
                        seed=prompt.seed % 2**31,
                    )
                except (openai.BadRequestError, openai.UnprocessableEntityError):
                    logger.info("The language model refused a request; sending a plainer one.")
            body = self._post(prompt, max_completion_tokens=prompt.most_tokens * MORE_ROOM)
            self._takes_sampling = False
            return body
        except openai.APITimeoutError:
            seconds = self._endpoint.timeout
            cause = f"did not reply in {seconds} s: try again, or raise QUIZGEN_LLM_TIMEOUT"
        except openai.APIConnectionError:
            cause = "cannot be reached: check that it is running"
        except openai.APIStatusError as error:
            status = error.status_code
            cause = _CAUSES.get(status, f"failed with status {status}: see its log, and try again")
            if 300 <= status < 400:
                cause = "redirects elsewhere: set QUIZGEN_LLM_URL to its final address"
        raise self._fault(cause)

    def _post(self, prompt: Prompt, **sampling: float) -> bytes:
        messages = [*prompt.shared, {"role": "user", "content": prompt.ask}]
        body = {"model": self.name, "messages": messages, **sampling}
        return self._client.post("/chat/completions", body=body, cast_to=bytes)

    def _fault(self, cause: str) -> UserError:
        return UserError(f"The language model server at {self._address} {cause}.")


def _reply(body: bytes) -> tuple[str, bool] | None:
    """A completion's text and whether it was cut off, or None if `body` is not a completion."""
    try:
        match json.loads(body):
            case {"choices": [{"message": {**message}, **choice}, *_]}:
                text, cut_off = message.get("content"), choice.get("finish_reason") == "length"
                return text if isinstance(text, str) else "", cut_off
    except (ValueError, RecursionError):
        logger.info("The language model server sent something other than JSON.")
    return None
