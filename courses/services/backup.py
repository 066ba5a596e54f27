"""Everything in one zip file, which any supported database can read back.

Rows are JSON Lines, and each upload is a file of its own, so memory holds one at a time.
"""

import json
import os
import tempfile
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from courses.models import Course, SourceContent, Worker
from quizgen.types import UserError


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        # Django's own drops the microseconds.
        return value.isoformat() if isinstance(value, datetime) else super().default(value)


def _models() -> list[type[Model]]:
    ours = apps.get_app_config("courses").get_models()
    return [User, *(model for model in ours if model is not Worker)]


def _migrations() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(name for app, name in applied if app == "courses")


def _write(archive: zipfile.ZipFile) -> int:
    count = 0
    with archive.open("rows.jsonl", "w", force_zip64=True) as out:
        for model in _models():
            fields = [f.name for f in model._meta.concrete_fields if f.name != "original"]
            rows = model._default_manager.only(*fields).order_by("pk")
            for row in rows.iterator(1 if model is SourceContent else 500):
                [record] = serializers.serialize("python", [row], fields=fields)
                out.write(json.dumps(record, cls=_Encoder).encode() + b"\n")
                count += 1
    for pk, data in SourceContent.objects.values_list("pk", "original").iterator(1):
        archive.writestr(f"uploads/{pk}", bytes(data))
    archive.writestr("quizgen.json", json.dumps({"migrations": _migrations()}))
    return count


def backup(path: Path) -> int:
    """Write one moment's state while the app goes on running. Returns the number of rows."""
    snapshot = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    try:
        # Beside its place until it is whole, and readable only by its owner.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder, connection.cursor() as cursor:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            # Not atomic(), which on SQLite would keep every writer waiting.
            cursor.execute(snapshot)
            try:
                with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                    count = _write(archive)
            finally:
                cursor.execute("ROLLBACK")
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None
    return count


def _load(archive: zipfile.ZipFile, then: Any) -> int:
    count = 0
    with archive.open("rows.jsonl") as lines:
        for record in map(json.loads, lines):
            model = then.get_model(record["model"])
            row = model(pk=record["pk"])
            for name, value in record["fields"].items():
                field = model._meta.get_field(name)
                setattr(row, field.attname, field.to_python(value))
            if record["model"] == "courses.sourcecontent":
                row.original = archive.read(f"uploads/{row.pk}")
            row.save_base(raw=True, force_insert=True)
            count += 1
    with connection.cursor() as cursor:
        ours = [then.get_model("auth.User"), *then.get_app_config("courses").get_models()]
        for statement in connection.ops.sequence_reset_sql(no_style(), ours):
            cursor.execute(statement)
    return count


def restore(path: Path) -> int:
    """Fill an empty, migrated database, all or nothing. Returns the number of rows."""
    if User.objects.exists() or Course.objects.exists():
        raise UserError("This database is in use. Restore into a new data folder or database.")
    try:
        with zipfile.ZipFile(path) as archive:
            version = ("courses", json.loads(archive.read("quizgen.json"))["migrations"][-1])
            executor = MigrationExecutor(connection)
            if version not in executor.loader.graph:
                raise UserError(f"{path} comes from a newer quizgen: upgrade this one first.")
            # The rows go into the tables as they were then, and are migrated from there.
            executor.migrate([version])
            then = executor.loader.project_state(
                [version, *executor.loader.graph.leaf_nodes("auth")]
            )
            with transaction.atomic():
                then.apps.get_model("courses.Invitation").objects.all().delete()
                return _load(archive, then.apps)
    except OSError as error:
        raise UserError(f"{path} cannot be opened: {str(error.strerror).lower()}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError):
        raise UserError(f"{path} is not a whole quizgen backup.") from None
