"""`quizgen token`: an API token without a browser."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from courses.services import database, people


class Command(BaseCommand):
    help = "Print a new API token for an account."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="not needed when there is one account")
        parser.add_argument("--name", default="From the shell", help="what the token is for")

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        user = people.account_named(options["username"])
        self.stdout.write(people.token_create(user=user, name=options["name"])[1])
