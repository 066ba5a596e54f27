"""Questions, with the field names of the JSON Lines format."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from courses.api.base import InCourse, View, row_id
from courses.api.jobs import JobSerializer, offsets, started
from courses.models import Course, Objective, Question, Revision, Source
from courses.services import access, bank, clicks, questions
from quizgen import types

_STATUSES = [status for status in Question.Status.values if status != Question.Status.SET_ASIDE]
_starts_job = extend_schema(request=None, responses={202: JobSerializer})


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class Wording(serializers.Serializer):
    type = serializers.ChoiceField(types.QUESTION_TYPES, required=False)
    question = serializers.CharField(source="text", required=False)
    answer = serializers.CharField(allow_blank=True, required=False)
    accepted = _texts(required=False)
    options = _texts(required=False, help_text="They hold the answer too.")
    pairs = serializers.ListField(child=_texts(min_length=2, max_length=2), required=False)
    feedback = serializers.CharField(allow_blank=True, required=False)


class RevisionSerializer(Wording):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="1 is the original.")
    origin = serializers.ChoiceField(Revision.Origin.choices)
    author = serializers.StringRelatedField(allow_null=True)
    created_at = serializers.DateTimeField()


class Evidence(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    text = serializers.CharField()


class QuestionSerializer(serializers.ModelSerializer):
    revision = serializers.IntegerField(source="current_id", help_text="What a rating names.")
    evidence = Evidence(many=True)

    class Meta:
        model = Question
        fields = (
            *("id", "course", "source", "job", "objective", "status", "version", "revision"),
            *("evidence", "locator", "attribute", "scope", "explicitness"),
            *("plan", "method", "model", "score", "rejected", "created_at"),
        )

    def get_fields(self) -> dict[str, Any]:
        wording = Wording().get_fields()
        for name, field in wording.items():
            field.source = f"current.{field.source or name}"
        fields = super().get_fields()
        return {"id": fields.pop("id"), **wording, **fields}


class NewQuestion(Wording):
    question = serializers.CharField(source="text")
    course = row_id()
    source = row_id(required=False)
    objective = row_id(required=False)
    evidence = offsets(required=False, help_text="[start, end] in the source's text.")


class Version(serializers.Serializer):
    version = row_id(help_text="The version that you read. If it has changed, the reply is 409.")


class QuestionChanges(Version, Wording):
    status = serializers.ChoiceField(_STATUSES, required=False)
    objective = row_id(required=False, allow_null=True)
    attribute = serializers.ChoiceField(types.ATTRIBUTES, allow_blank=True, required=False)
    scope = serializers.ChoiceField(types.SCOPES, allow_blank=True, required=False)
    explicitness = serializers.ChoiceField(types.EXPLICITNESS, allow_blank=True, required=False)


class NewType(serializers.Serializer):
    type = serializers.ChoiceField(types.QUESTION_TYPES)


class QuestionFilters(InCourse):
    source = row_id(required=False)
    job = row_id(required=False)
    objective = row_id(required=False)
    search = serializers.CharField(required=False, allow_blank=True)
    status = serializers.ChoiceField(
        [*Question.Status.values, "all"], required=False, help_text="Default: new and kept."
    )
    type = serializers.ChoiceField(types.QUESTION_TYPES, required=False)
    attribute = serializers.ChoiceField(types.ATTRIBUTES, required=False)
    scope = serializers.ChoiceField(types.SCOPES, required=False)
    explicitness = serializers.ChoiceField(types.EXPLICITNESS, required=False)
    method = serializers.CharField(required=False)


class Questions(View):
    queryset = Question.objects.select_related("current")
    serializer_class = QuestionSerializer
    filters = QuestionFilters
    job_actions = ("reword", "redistract", "retype", "more")

    def list(self, request: Request) -> Response:
        mine = access.visible(request.user, Question)
        return self.page(bank.narrow(mine, **self.query(self.filters)))

    @extend_schema(request=NewQuestion)
    def create(self, request: Request) -> Response:
        """Write one from scratch."""
        given = self.body(NewQuestion)
        question = questions.question_write(
            self.fetch(Course, given.pop("course")),
            user=request.user,
            source=self.fetch(Source, given.pop("source", None)),
            objective=self.fetch(Objective, given.pop("objective", None)),
            **given,
        )
        return self.show(question, 201)

    @extend_schema(request=QuestionChanges)
    def partial_update(self, request: Request, pk: int) -> Response:
        """Edit, label, keep, discard or restore it. Always send `version`."""
        question, given = self.row(), self.body(QuestionChanges)
        labels = {name: given.pop(name) for name in questions.LABELS if name in given}
        content = {name: given.pop(name) for name in Revision.CONTENT if name in given}
        with transaction.atomic():
            questions.lock_at_version(question, given["version"])
            questions.question_edit(
                question, user=request.user, version=question.version, **content
            )
            questions.question_label(question, **labels)
            if "status" in given:
                questions.question_set_status(question, given["status"])
            if "objective" in given:
                objective = self.fetch(Objective, given["objective"])
                questions.question_set_objective(question, objective=objective)
        return self.show(question)

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete it for good, with its history and ratings. Discarding can be undone."""
        questions.questions_delete(Question.objects.filter(pk=self.row().pk))
        return Response(status=204)

    @extend_schema(request=Version)
    @action(["post"], detail=True)
    def undo(self, request: Request, pk: int) -> Response:
        """Take back the last change."""
        return self.show(questions.question_undo(self.row(), **self.body(Version)))

    @extend_schema(responses=RevisionSerializer(many=True))
    @action(detail=True, serializer_class=RevisionSerializer)
    def history(self, request: Request, pk: int) -> Response:
        """Every wording that it has had, newest first."""
        return self.page(questions.question_history(self.row()))

    @_starts_job
    @action(["post"], detail=True)
    def reword(self, request: Request, pk: int) -> Response:
        """Other wordings, which arrive in the job's `result.suggestions`."""
        return started(clicks.question_reword(self.row(), user=request.user))

    @_starts_job
    @action(["post"], detail=True)
    def redistract(self, request: Request, pk: int) -> Response:
        """Other distractors. They are applied unless the question is edited meanwhile."""
        return started(clicks.question_redistract(self.row(), user=request.user))

    @extend_schema(request=NewType, responses={202: JobSerializer})
    @action(["post"], detail=True)
    def retype(self, request: Request, pk: int) -> Response:
        """Another type. It is applied unless the question is edited meanwhile."""
        return started(clicks.question_retype(self.row(), user=request.user, **self.body(NewType)))

    @_starts_job
    @action(["post"], detail=True)
    def more(self, request: Request, pk: int) -> Response:
        """More questions like it."""
        return started(clicks.question_more(self.row(), user=request.user))
