"""Courses, their objectives, and the caller's tokens."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from courses.api.base import FILE, ExportingView, Schema, View, row_id
from courses.api.jobs import JobSerializer
from courses.models import ApiToken, Course, Coverage, Objective, Role
from courses.services import access, courses, downloads, objectives, people


class CourseSerializer(serializers.ModelSerializer):
    role = serializers.ChoiceField(Role.choices, source="my_role", read_only=True)

    class Meta:
        model = Course
        fields = ("id", "name", "role", "created_at")


class ObjectiveSerializer(serializers.ModelSerializer):
    class Meta:
        model = Objective
        fields = ("id", "course", "text", "position")
        read_only_fields = ("course", "position")
        validators: list[Any] = []


class NewObjective(serializers.Serializer):
    course = row_id()
    text = serializers.CharField(max_length=500)


class Passages(serializers.ModelSerializer):
    class Meta:
        model = Coverage
        fields = ("source", "passages")


class Covered(serializers.Serializer):
    objective = ObjectiveSerializer()
    taught_in = Passages(many=True)
    questions = serializers.SerializerMethodField()
    checked = serializers.BooleanField()

    def get_questions(self, covered: objectives.Covered) -> list[int]:
        return [question.pk for question in covered.questions]


class Courses(ExportingView):
    queryset = Course.objects.all()
    serializer_class = CourseSerializer
    filters = None
    job_actions = ("check_coverage",)

    def list(self, request: Request) -> Response:
        return self.page(access.with_role(request.user, Course))

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.show(self.row(access.MEMBERS))

    def create(self, request: Request) -> Response:
        course = courses.course_create(user=request.user, **self.body(CourseSerializer))
        return self.show(self.fetch(Course, course.pk), 201)

    def partial_update(self, request: Request, pk: int) -> Response:
        """Rename it. For owners."""
        course = self.row(access.OWNERS)
        return self.show(courses.course_rename(course, **self.body(CourseSerializer)))

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete it with everything in it. For owners."""
        courses.course_delete(self.row(access.OWNERS))
        return Response(status=204)

    @extend_schema(responses=FILE)
    @action(detail=True)
    def download(self, request: Request, pk: int) -> Any:
        """The whole course as a zip."""
        return downloads.course_file(self.row())

    @extend_schema(responses=Covered(many=True))
    @action(detail=True, pagination_class=None)
    def coverage(self, request: Request, pk: int) -> Response:
        """Each objective with the passages that teach it and its questions."""
        return Response(Covered(objectives.coverage_report(self.row()), many=True).data)

    @extend_schema(request=None, responses={202: JobSerializer(many=True)})
    @coverage.mapping.post
    def check_coverage(self, request: Request, pk: int) -> Response:
        """Look for the objectives in the sources that have not been checked."""
        jobs = objectives.coverage_check(self.row(), user=request.user)
        return Response(JobSerializer(jobs, many=True).data, 202)


class Objectives(View):
    queryset = Objective.objects.all()
    serializer_class = ObjectiveSerializer

    @extend_schema(request=NewObjective)
    def create(self, request: Request) -> Response:
        given = self.body(NewObjective)
        course = self.fetch(Course, given["course"])
        return self.show(objectives.objectives_add(course, texts=[given["text"]])[0], 201)

    def partial_update(self, request: Request, pk: int) -> Response:
        return self.show(objectives.objective_edit(self.row(), **self.body(ObjectiveSerializer)))

    def destroy(self, request: Request, pk: int) -> Response:
        """Its questions stay."""
        objectives.objective_delete(self.row())
        return Response(status=204)


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ("id", "name", "created_at", "last_used_at")


class Tokens(GenericViewSet):
    """Your own tokens. One cannot make another, so revoking a leaked token is enough."""

    schema = Schema()
    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        tokens = self.paginate_queryset(request.user.api_tokens.all())
        return self.get_paginated_response(TokenSerializer(tokens, many=True).data)

    def destroy(self, request: Request, pk: int) -> Response:
        people.token_revoke(user=request.user, pk=pk)
        return Response(status=204)
