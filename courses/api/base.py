"""The view that every part of the API builds on. It reaches rows only through `access`."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from courses.services import access, downloads
from quizgen.exports import FORMATS
from quizgen.types import UserError

FILE = {(200, "*/*"): OpenApiTypes.BINARY}


def row_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53, **options)


class InCourse(serializers.Serializer):
    course = row_id(required=False)


class Error(serializers.Serializer):
    detail = serializers.CharField()


class Schema(AutoSchema):
    """Adds what is the same for every view: a list's filters, and the body of an error."""

    def get_override_parameters(self) -> list[Any]:
        listing = isinstance(self.view, View) and self.view.action == "list"
        return [self.view.filters] if listing and self.view.filters else []

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        error = self._get_response_for_code(Error, "400", direction=direction)
        return {**super()._get_response_bodies(direction), "4XX": error}


class View(GenericViewSet):
    schema = Schema()
    lookup_value_converter = "int"
    #: The query parameters of its list. Each names a field, unless `list` is overridden.
    filters: Any = InCourse
    #: The actions that start a job, and so have the lower rate limit.
    job_actions: Collection[str] = ()

    def fetch(self, rows: Any, pk: int | None, roles: Collection[str] = access.TEACHERS) -> Any:
        return pk and access.fetch(self.request.user, rows, pk, roles)

    def row(self, roles: Collection[str] = access.TEACHERS) -> Any:
        """The row that the address names."""
        return access.fetch(self.request.user, self.get_queryset(), self.kwargs["pk"], roles)

    def body(self, form: type[serializers.Serializer]) -> dict[str, Any]:
        try:
            checked = form(data=self.request.data)
        except RecursionError:
            raise UserError("The JSON is nested too deeply.") from None
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def query(self, form: type[serializers.Serializer]) -> dict[str, Any]:
        checked = form(data=self.request.query_params.dict())
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def show(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(row).data, status)

    def page(self, rows: QuerySet[Any]) -> Response:
        shown = self.get_serializer(self.paginate_queryset(rows), many=True)
        return self.get_paginated_response(shown.data)

    def list(self, request: Request) -> Response:
        rows = access.visible(request.user, self.get_queryset())
        return self.page(rows.filter(**self.query(self.filters)))

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.show(self.row())


class ExportOptions(serializers.Serializer):
    format = serializers.ChoiceField(list(FORMATS))
    passage = serializers.BooleanField(default=False, help_text="Put the text in the export too.")


class Losses(serializers.Serializer):
    losses = serializers.ListField(child=serializers.CharField())


class ExportingView(View):
    @extend_schema(parameters=[ExportOptions], responses=FILE)
    @action(detail=True)
    def export(self, request: Request, pk: int) -> Any:
        """Download its questions, less those that are discarded or set aside."""
        return downloads.export_file(self.row(), **self.query(ExportOptions))

    @extend_schema(parameters=[ExportOptions], responses=Losses)
    @action(detail=True)
    def losses(self, request: Request, pk: int) -> Response:
        """What that export cannot hold, and what happens to it."""
        losses = downloads.export_losses(self.row(), **self.query(ExportOptions))
        return Response({"losses": losses})
