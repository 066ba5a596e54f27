"""What every view shares: fetching its row by role, reading its request, and showing a refusal."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from courses.services import access
from courses.services.inputs import Conflict
from quizgen.types import UserError

View = Callable[..., HttpResponse]
Rows = type[Model] | QuerySet[Any]


class PageRequest(HttpRequest):
    """A signed-in request, as the middleware and `page` leave it."""

    user: User
    htmx: HtmxDetails
    #: The user's role in the course that the page belongs to.
    role: str


def page(rows: Rows | None = None, roles: Collection[str] = access.TEACHERS) -> Callable[..., View]:
    """Pass the view the row that `<int:pk>` names, if the user has one of `roles` in its course.

    A `UserError` becomes a message on the page that the user came from.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: PageRequest, **arguments: Any) -> HttpResponse:
            found = []
            if rows is not None:
                row: Any = access.fetch(request.user, rows, arguments.pop("pk"), roles)
                request.role = row.my_role
                found.append(row)
            try:
                return view(request, *found, **arguments)
            except UserError as error:
                return refuse(request, error)

        return checked

    return decorate


def action(
    rows: Rows | None = None, roles: Collection[str] = access.TEACHERS
) -> Callable[..., View]:
    """`page`, for a view that only takes POST."""
    return lambda view: require_POST(page(rows, roles)(view))


def refuse(request: PageRequest, error: UserError) -> HttpResponse:
    """Under htmx nothing is swapped, so what was typed stays, and the script shows the sentence."""
    if request.htmx:
        return sentence(str(error), 409 if isinstance(error, Conflict) else 422)
    messages.error(request, str(error))
    return back(request)


def sentence(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def go(request: PageRequest, name: str, *arguments: Any) -> HttpResponse:
    """A redirect that loads a whole page, under htmx too."""
    address = resolve_url(name, *arguments)
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def back(request: HttpRequest) -> HttpResponse:
    """To the page that the user came from, or else to their courses."""
    origin = request.headers.get("Referer", "")
    looping = request.method != "POST" and origin == request.build_absolute_uri()
    safe = url_has_allowed_host_and_scheme(origin, {request.get_host()})
    return redirect(origin if safe and not looping else "/")


def whole(value: str | None) -> int | None:
    """A number from a form or a query string, or None if it is absent or not one."""
    return int(value) if value and value.isdecimal() and len(value) < 10 else None


def posted_order(request: PageRequest) -> list[int]:
    """The ids that `sortable.js` sends."""
    return list(filter(None, map(whole, request.POST.get("order", "").split(","))))


def posted_file(request: PageRequest) -> UploadedFile:
    if not (file := request.FILES.get("file")):
        raise UserError("Choose a file first.")
    return file
