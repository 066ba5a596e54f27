"""`quizgen resetpassword`: a way back in that needs no e-mail."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand

from courses.services import database, people
from quizgen.types import UserError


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
        users = User.objects.order_by("username")
        if not users:
            raise UserError("There is no account yet: `quizgen serve` prints a link to make one.")
        named = users.filter(username__iexact=options["username"]) if options["username"] else users
        if len(named) != 1:
            raise UserError(f"Name one of the accounts: {', '.join(map(str, users))}.")
        self.stdout.write(people.link(people.password_reset_path(named[0]), options["port"]))
