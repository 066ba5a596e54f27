"""`quizgen resetpassword`: a way back in that needs no e-mail."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from courses.services import database, people


class Command(BaseCommand):
    help = "Print a link that sets a new password. It works once, for three days."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="not needed when there is one account")
        parser.add_argument(
            "--port", type=int, default=people.DEFAULT_PORT, help="the port that it is served on"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        path = people.password_reset_path(people.account_named(options["username"]))
        self.stdout.write(people.link(path, options["port"]))
