"""What holds for the whole API: tokens, paging, rate limits and the form of errors."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, negotiation, pagination, throttling
from rest_framework.request import Request
from rest_framework.response import Response

from courses.services import people
from courses.services.inputs import Conflict
from quizgen.types import UserError


class BearerToken(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        if not (token := people.token_use(key)):
            raise exceptions.AuthenticationFailed("This token is wrong or has been revoked.")
        return token.user, token


class BearerScheme(TokenScheme):
    target_class = "courses.api.policy.BearerToken"
    name = "token"
    priority = 1


class Pages(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class JobRate(throttling.UserRateThrottle):
    """A lower limit for the requests that give a worker something to do."""

    scope = "jobs"

    def allow_request(self, request: Request, view: Any) -> bool:
        starts_job = getattr(view, "action", None) in getattr(view, "job_actions", ())
        return not starts_job or super().allow_request(request, view)


class AnyAccept(negotiation.DefaultContentNegotiation):
    """A client that asks for a zip gets its download, and errors as JSON, never a 406."""

    def select_renderer(
        self, request: Request, renderers: Sequence[Any], format_suffix: str | None = None
    ) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # It imports this module.

    if isinstance(error, UserError):
        return Response({"detail": str(error)}, 409 if isinstance(error, Conflict) else 400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is too large: upload the text as a file."}, 413)
    if isinstance(error, exceptions.ValidationError):
        names = ", ".join(error.detail)
        return Response(
            {"detail": f"These fields are wrong: {names}.", "fields": error.detail}, 400
        )
    return exception_handler(error, context)
