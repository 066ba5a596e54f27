"""The database as a whole: bringing it up to date, for the commands that need it."""

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from quizgen.types import UserError

_MIGRATING = 0x717A67


def connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"The database cannot be opened ({cause}).") from None


def migrate() -> None:
    """Safe when several web processes start together."""
    connect()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    finally:
        if not connection.in_atomic_block:
            connection.close()  # And so let go of the lock.


def require_current() -> None:
    """For a command that must not change the database."""
    connect()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise UserError("The database is empty or from an older release: run `quizgen migrate`.")
