"""A signed-in teacher on a `Site`, who sends what the pages' scripts send, or calls the API."""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from courses.benchmarks._site import Site

#: Seconds between a page's looks at its job, and the longest that a job is waited for.
POLLING = 0.4
PATIENCE = 1800
_CSRF = "0" * 32


class Teacher:
    def __init__(self, site: Site, token: str, session: str) -> None:
        self.site, self.token = site, token
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={_CSRF}",
            "X-CSRFToken": _CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def api(self, method: str, path: str, /, **body: Any) -> Any:
        return self.site.api(self.token, method, path, **body)

    def new_course(self) -> int:
        return self.api("POST", "courses", name="Reading")["id"]

    def open(self, path: str) -> bytes:
        """A whole page, or a download."""
        return self.site.request("GET", path, self._headers(path))

    def send(self, path: str, *, post: bool = False, **form: Any) -> str:
        """A request by htmx, and the part of a page that comes back."""
        method, headers = "POST" if form or post else "GET", {**self.headers, "HX-Request": "true"}
        return self.site.request(method, path, headers, urlencode(form).encode()).decode()

    def upload(self, path: str, field: str, file: Path, **form: Any) -> bytes:
        """A form with a file, for a page or for the API."""
        parts = {f'name="{name}"': str(value).encode() for name, value in form.items()}
        parts[f'name="{field}"; filename="{file.name}"'] = file.read_bytes()
        boundary = secrets.token_hex()
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {name}\r\n\r\n".encode()
            + data
            + b"\r\n"
            for name, data in parts.items()
        )
        headers = {
            **self._headers(path),
            "HX-Request": "true",
            "Content-Type": f"multipart/form-data; boundary={boundary}",
        }
        return self.site.request("POST", path, headers, body + f"--{boundary}--\r\n".encode())

    def _headers(self, path: str) -> dict[str, str]:
        bearer = {"Authorization": f"Bearer {self.token}"}
        return bearer if path.startswith("/api/") else self.headers

    def changes(self, job: int, get: Callable[[str], str]) -> Iterator[None]:
        """Poll as a page does, and yield whenever the job has moved on, until it ends."""
        deadline, seen = time.monotonic() + PATIENCE, ""
        while self.site.alive() and time.monotonic() < deadline:
            time.sleep(POLLING)
            if status := get(f"/jobs/{job}/?{seen}"):
                yield
                if not (stamp := re.search(r"stamp=\d+", status)):
                    return
                seen = stamp[0]

    def arrivals(self, job: int, source: int, get: Callable[[str], str]) -> Iterator[int]:
        """Follow a job as the editor does, and yield a question's id as each new card is shown."""
        for _ in self.changes(job, get):
            state = get(f"/texts/{source}/state/")
            questions = json.loads(state)["questions"] if state else ()
            for question in [one for one in questions if one["status"] == "new"][-1:]:
                get(f"/texts/{source}/cards/?id={question['id']}")
                yield question["id"]
