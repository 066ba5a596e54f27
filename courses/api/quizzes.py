"""Quizzes and ratings."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from courses.api.base import ExportingView, View, row_id
from courses.models import SCALES, Course, Question, Quiz, Rating, Revision
from courses.services import access, quizzes, ratings
from quizgen.exports.validation import MAX_POINTS
from quizgen.types import MAX_COUNT


class Item(serializers.Serializer):
    question = row_id(source="question_id")
    points = serializers.FloatField(min_value=0, max_value=MAX_POINTS, default=1)


class QuizSerializer(serializers.ModelSerializer):
    items = Item(many=True)

    class Meta:
        model = Quiz
        fields = ("id", "course", "title", "items", "created_at")


class QuizChanges(serializers.Serializer):
    title = serializers.CharField(max_length=200, required=False)
    items = Item(many=True, max_length=MAX_COUNT, required=False, help_text="All, in order.")


class NewQuiz(QuizChanges):
    course = row_id()
    title = serializers.CharField(max_length=200)


def _counts() -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField())


class Balance(serializers.Serializer):
    questions = serializers.IntegerField()
    points = serializers.FloatField()
    objectives = _counts()
    attributes = _counts()
    difficulty = _counts()
    types = _counts()


class Quizzes(ExportingView):
    queryset = Quiz.objects.prefetch_related("items")
    serializer_class = QuizSerializer

    def _filled(self, quiz: Quiz, given: dict[str, Any]) -> Quiz:
        if "items" in given:
            items = [(self.fetch(Question, i["question_id"]), i["points"]) for i in given["items"]]
            quizzes.quiz_set_items(quiz, items=items)
        return self.fetch(self.get_queryset(), quiz.pk)

    @extend_schema(request=NewQuiz)
    def create(self, request: Request) -> Response:
        given = self.body(NewQuiz)
        with transaction.atomic():
            quiz = quizzes.quiz_create(self.fetch(Course, given["course"]), title=given["title"])
            return self.show(self._filled(quiz, given), 201)

    @extend_schema(request=QuizChanges)
    def partial_update(self, request: Request, pk: int) -> Response:
        quiz, given = self.row(), self.body(QuizChanges)
        with transaction.atomic():
            quizzes.quiz_rename(quiz, title=given.get("title", quiz.title))
            return self.show(self._filled(quiz, given))

    def destroy(self, request: Request, pk: int) -> Response:
        """Its questions stay."""
        quizzes.quiz_delete(self.row())
        return Response(status=204)

    @extend_schema(responses=Balance)
    @action(detail=True)
    def balance(self, request: Request, pk: int) -> Response:
        """How its questions are shared among objectives, attributes, difficulty and types."""
        return Response(Balance(quizzes.quiz_balance(self.row())).data)


class RatingSerializer(serializers.ModelSerializer):
    revision = row_id(source="revision_id", help_text="The `revision` of the question as read.")
    question = serializers.IntegerField(source="revision.question_id", read_only=True)
    user = serializers.StringRelatedField()

    class Meta:
        model = Rating
        fields = ("id", "question", "revision", "user", "overall", *SCALES, "comment", "updated_at")
        validators: list[Any] = []


class RatingFilters(serializers.Serializer):
    course = row_id(required=False, source="in_course")
    question = row_id(required=False, source="of_question")


class Ratings(View):
    """Ratings given outside a blind study. A study's own are on its results page."""

    queryset = Rating.objects.filter(study=None).select_related("revision", "user")
    serializer_class = RatingSerializer
    filters = RatingFilters

    def list(self, request: Request) -> Response:
        paths = {"in_course": Rating.COURSE, "of_question": "revision__question"}
        wanted = {paths[name]: pk for name, pk in self.query(self.filters).items()}
        return self.page(access.visible(request.user, self.get_queryset()).filter(**wanted))

    def create(self, request: Request) -> Response:
        """Rate a wording from 1 to 5. Rating it again changes the scales that are named."""
        given = self.body(RatingSerializer)
        revision = self.fetch(Revision, given.pop("revision_id"))
        return self.show(ratings.rating_set(revision, user=request.user, **given), 201)

    def destroy(self, request: Request, pk: int) -> Response:
        """Take back a rating of your own."""
        ratings.rating_delete(self.row(), user=request.user)
        return Response(status=204)
