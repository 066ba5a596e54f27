"""Locking and ordering rows, for the services that change several at once."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Max, Model, QuerySet
from django.http import Http404

Row = TypeVar("Row", bound=Model)


def lock(row: Row) -> Row:
    """Reload `row` and hold it until the transaction ends."""
    rows = type(row)._default_manager.select_for_update(no_key=True)
    try:
        row.refresh_from_db(from_queryset=rows)
    except rows.model.DoesNotExist:  # type: ignore[attr-defined]
        raise Http404("It has just been deleted.") from None
    return row


def next_position(rows: QuerySet[Any]) -> int:
    return (rows.aggregate(last=Max("position"))["last"] or 0) + 1


def reorder(rows: QuerySet[Any], order: Sequence[int]) -> None:
    """Put rows in the order of these ids. Any not named, perhaps just added, follow."""
    rank = {pk: index for index, pk in enumerate(order)}
    ordered = sorted(rows, key=lambda row: rank.get(row.pk, len(order)))
    for position, row in enumerate(ordered, 1):
        row.position = position
    rows.model.objects.bulk_update(ordered, ["position"], batch_size=200)
