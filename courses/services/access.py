"""Who may see what. Every row is fetched through its user's membership of the course."""

from collections.abc import Collection
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, OuterRef, QuerySet, Subquery
from django.http import Http404

from courses.models import Membership, Role

OWNERS = (Role.OWNER,)
TEACHERS = (Role.OWNER, Role.TEACHER)
#: Raters see a course's name and its studies, and nothing that would unblind them.
MEMBERS = (Role.OWNER, Role.TEACHER, Role.RATER)

Row = TypeVar("Row", bound=Model)


def _queryset(rows: type[Row] | QuerySet[Row]) -> tuple[QuerySet[Row], str]:
    queryset = rows if isinstance(rows, QuerySet) else rows._default_manager.all()
    return queryset, queryset.model.COURSE  # type: ignore[attr-defined]


def visible(
    user: Any, rows: type[Row] | QuerySet[Row], roles: Collection[str] = TEACHERS
) -> QuerySet[Row]:
    """The rows of the courses in which `user` has one of `roles`."""
    queryset, course = _queryset(rows)
    courses = Membership.objects.filter(user=user, role__in=roles).values("course")
    return queryset.filter(**{f"{course}__in": courses})


def with_role(user: Any, rows: type[Row] | QuerySet[Row]) -> QuerySet[Row]:
    """The rows of all of `user`'s courses, each with `my_role`."""
    queryset, course = _queryset(rows)
    mine = Membership.objects.filter(user=user, course=OuterRef(course))
    found: QuerySet[Any] = visible(user, queryset, MEMBERS)
    return found.annotate(my_role=Subquery(mine.values("role")))


def fetch(
    user: Any, rows: type[Row] | QuerySet[Row], pk: int, roles: Collection[str] = TEACHERS
) -> Row:
    """One row, with `my_role`. An outsider gets 404, and a member in another role 403."""
    row = with_role(user, rows).filter(pk=pk).first()
    if row is None:
        raise Http404("There is no such thing in your courses.")
    if row.my_role not in roles:  # type: ignore[attr-defined]
        raise PermissionDenied("Your role in this course does not allow that.")
    return row
