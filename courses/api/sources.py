"""Sources: upload a file or send text."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from courses.api.base import FILE, ExportingView, row_id
from courses.api.jobs import JobSerializer, started
from courses.models import Course, Source, SuggestedAnswer
from courses.services import downloads, sources
from quizgen.types import KINDS, UserError


class SourceSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(read_only=True, help_text="Empty until it has been read.")

    class Meta:
        model = Source
        fields: tuple[str, ...] = (
            *("id", "course", "title", "kind", "state", "error", "filename", "size", "checksum"),
            *("words", "warnings", "found_objectives", "created_at"),
        )
        read_only_fields = fields


class AddedSource(SourceSerializer):
    repeats = serializers.SerializerMethodField(help_text="An earlier source with the same bytes.")

    class Meta(SourceSerializer.Meta):
        fields = (*SourceSerializer.Meta.fields, "repeats")

    def get_repeats(self, source: Source) -> int | None:
        earlier = sources.source_repeats(source)
        return earlier.pk if earlier else None


class SourceChanges(serializers.Serializer):
    title = serializers.CharField(max_length=200, required=False)
    kind = serializers.ChoiceField(KINDS, required=False)


class NewSource(SourceChanges):
    course = row_id()
    file = serializers.FileField(required=False)
    text = serializers.CharField(required=False, help_text="In place of a file.")


class AnswerSerializer(serializers.ModelSerializer):
    class Meta:
        model = SuggestedAnswer
        fields = ("text", "start", "end", "score")


class Sources(ExportingView):
    queryset = Source.objects.all()
    serializer_class = SourceSerializer
    parser_classes = (MultiPartParser, JSONParser)
    job_actions = ("create", "suggest_answers")

    @extend_schema(request=NewSource, responses={201: AddedSource})
    def create(self, request: Request) -> Response:
        """Add a file or a text. A worker reads it, and its state goes from reading to ready."""
        given = self.body(NewSource)
        course = self.fetch(Course, given.pop("course"))
        if ("file" in given) == ("text" in given):
            raise UserError("Give either a file or a text.")
        add: Any = sources.source_upload if "file" in given else sources.source_paste
        return Response(AddedSource(add(course, user=request.user, **given)).data, 201)

    @extend_schema(request=SourceChanges)
    def partial_update(self, request: Request, pk: int) -> Response:
        return self.show(sources.source_update(self.row(), **self.body(SourceChanges)))

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete it with its file and its questions."""
        sources.source_delete(self.row())
        return Response(status=204)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    @action(detail=True)
    def text(self, request: Request, pk: int) -> HttpResponse:
        """The text as it was read. Offsets count its characters."""
        source = self.row()
        if source.state != Source.State.READY:
            raise UserError(source.error or "The source is still being read.")
        return HttpResponse(source.document.text, content_type="text/plain; charset=utf-8")

    @extend_schema(responses=FILE)
    @action(detail=True)
    def original(self, request: Request, pk: int) -> Any:
        """The file as it was uploaded."""
        return downloads.original_file(self.row())

    @extend_schema(responses=AnswerSerializer(many=True))
    @action(detail=True, serializer_class=AnswerSerializer)
    def answers(self, request: Request, pk: int) -> Response:
        """The words worth asking about, best first."""
        return self.page(self.row().suggested_answers.order_by("-score", "pk"))

    @extend_schema(request=None, responses={202: JobSerializer})
    @answers.mapping.post
    def suggest_answers(self, request: Request, pk: int) -> Response:
        """Look for the words worth asking about."""
        return started(sources.source_suggest_answers(self.row(), user=request.user))
