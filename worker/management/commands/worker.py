"""`quizgen worker`: runs jobs until it is told to stop."""

import logging
import os
import secrets
import signal
import socket
import sys
import threading
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import Error, close_old_connections

from courses.services import queue
from quizgen.celery import app
from quizgen.types import UserError

logger = logging.getLogger(__name__)

#: How often a worker looks for jobs without being rung, in case the broker is down or emptied.
LOOK_SECONDS = settings.JOB_LEASE.total_seconds() / 15
#: A job that makes no step for this long has hung. The worker exits, and the job counts a failure.
HUNG_SECONDS = 3600
LOADING = "The worker is loading its models, and will start on this in a moment."


def _guarded(action: Callable[[], object]) -> None:
    """Nothing outside the worker, such as a database that is restarting, may end it."""
    try:
        close_old_connections()
        action()
    except Error as error:
        logger.warning("The database did not answer: %s", str(error).partition("\n")[0])
    except Exception:
        logger.exception("The worker met a fault, and carries on")


def _repeat(action: Callable[[], object]) -> None:
    def loop() -> None:
        while True:
            _guarded(action)
            time.sleep(LOOK_SECONDS)

    threading.Thread(target=loop, daemon=True).start()


def _listen() -> None:
    from kombu.transport.sqlalchemy import Transport

    # The embedded broker is polled once a second, and refuses the option that would change that.
    Transport.polling_interval = 0.1
    # The solo pool runs one task at a time and never forks, which CUDA would not survive.
    app.WorkController(
        pool_cls="solo", concurrency=1, without_heartbeat=True, without_gossip=True
    ).start()


class Command(BaseCommand):
    help = "Run jobs. Give it the web app's DATABASE_URL and QUIZGEN_BROKER_URL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--fetch", action="store_true", help="only download the models")
        # `serve` holds the other end of standard input, so its worker cannot outlive it.
        parser.add_argument("--until-eof", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        from worker import actions

        if options["fetch"]:
            actions.fetch()
            return
        from worker.tasks import runner, work

        stop = threading.Event()
        name = f"{socket.gethostname()} {os.getpid()} {secrets.token_hex(2)}"

        def warm() -> None:
            try:
                actions.warm()
                runner.notice = ""
                logger.info("Worker %s is ready", name)
            except Exception as error:
                logger.warning("%s", error, exc_info=not isinstance(error, UserError))
                runner.notice = f"The worker could not load its models. {error}"
            _repeat(_listen)
            _repeat(work)

        def beat() -> None:
            runs = list(runner.running.values())
            if any(time.monotonic() - run.stepped_at > HUNG_SECONDS for run in runs):
                logger.error("A job has hung, so the worker exits")
                os._exit(1)
            queue.heartbeat(name, [run.job for run in runs], runner.notice)
            queue.sweep()

        def watch_input() -> None:
            os.read(sys.stdin.fileno(), 1)
            stop.set()

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if options["until_eof"]:
            threading.Thread(target=watch_input, daemon=True).start()
        runner.notice = LOADING
        threading.Thread(target=warm, daemon=True).start()
        _guarded(beat)
        while not stop.wait(min(3, settings.JOB_LEASE.total_seconds() / 5)):
            _guarded(beat)
        runner.stopping = True
        _guarded(lambda: queue.sign_off(name, [run.job for run in list(runner.running.values())]))
        # Whatever a model is in the middle of can be done again, so it is not waited for.
        os._exit(0)
