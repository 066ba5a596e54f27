"""A chat server on loopback, whose replies each test decides."""

import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        reply = self.server.script.pop(0) if self.server.script else self.server.answer(body)
        if reply is None:
            self.server.closing.wait()
            return
        if isinstance(reply, str):
            reply = {"message": {"content": reply}, "finish_reason": "stop"}
        if isinstance(reply, dict):
            reply = (200, {}, json.dumps({"choices": [reply]}))
        status, headers, text = reply
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


class ChatServer(ThreadingHTTPServer):
    """Replies from `script` and then from `answer`.

    A reply is a text, a choice, (status, headers, body), or None for silence.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.headers, self.script = [], [], []
        self.answer = lambda body: "Question: Who stole the key?\nAnswer: the fox"
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def asks(self):
        return [body["messages"][-1]["content"] for body in self.requests]

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("QUIZGEN_LLM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("QUIZGEN_LLM_LOCAL_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")


@pytest.fixture
def other_server():
    """One that the operator did not set."""
    server = ChatServer()
    yield server
    server.stop()


@pytest.fixture
def server(monkeypatch, _no_settings):
    server = ChatServer()
    monkeypatch.setenv("QUIZGEN_LLM_URL", server.url)
    monkeypatch.setenv("QUIZGEN_LLM_MODEL", "tutor")
    monkeypatch.setenv("QUIZGEN_LLM_RETRIES", "0")
    yield server
    server.stop()
