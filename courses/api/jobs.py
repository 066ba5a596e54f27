"""Jobs: start one to write questions, then poll it."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from courses.api.base import InCourse, View, row_id
from courses.models import Job, Source
from courses.services import jobs
from quizgen import types


def offsets(**options: object) -> serializers.ListField:
    offset = serializers.IntegerField(min_value=0)
    return serializers.ListField(child=offset, min_length=2, max_length=2, **options)


class OneOrMany(serializers.ListField):
    def to_internal_value(self, data: object) -> list[object]:
        return super().to_internal_value([data] if isinstance(data, str) else data)


class Generate(serializers.Serializer):
    """The options of `quizgen generate`."""

    source = row_id()
    count = serializers.IntegerField(min_value=1, max_value=types.MAX_COUNT, required=False)
    kind = serializers.ChoiceField(types.KINDS, required=False)
    type = OneOrMany(child=serializers.ChoiceField(types.QUESTION_TYPES), required=False)
    attribute = serializers.ChoiceField(types.ATTRIBUTES, required=False)
    scope = serializers.ChoiceField(types.SCOPES, required=False)
    explicitness = serializers.ChoiceField(types.EXPLICITNESS, required=False)
    objectives = OneOrMany(child=serializers.CharField(), max_length=2000, required=False)
    method = serializers.ChoiceField(types.METHODS, required=False)
    strategy = serializers.ChoiceField(types.STRATEGIES, required=False)
    all = serializers.BooleanField(required=False)
    seed = serializers.IntegerField(min_value=0, max_value=2**32 - 1, required=False)
    within = serializers.ListField(
        child=offsets(), required=False, help_text="Ask only about these [start, end] parts."
    )
    answer = offsets(required=False, help_text="Ask for these [start, end] words as the answer.")


class JobSerializer(serializers.ModelSerializer):
    notice = serializers.SerializerMethodField(help_text="Why it is waiting, such as no worker.")

    class Meta:
        model = Job
        fields = (
            *("id", "course", "source", "question", "kind", "options", "state", "done", "total"),
            *("shortfall", "error", "notice", "result", "created_at", "finished_at"),
        )
        read_only_fields = fields

    def get_notice(self, job: Job) -> str:
        if job.is_active and "notice" not in self.context:
            self.context["notice"] = jobs.worker_notice()
        return self.context["notice"] if job.is_active else ""


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, 202)


class JobFilters(InCourse):
    source = row_id(required=False)
    state = serializers.ChoiceField(Job.State.choices, required=False)


class Jobs(View):
    queryset = Job.objects.defer("tried")
    serializer_class = JobSerializer
    filters = JobFilters
    job_actions = ("create", "retry")

    @extend_schema(request=Generate, responses={202: JobSerializer})
    def create(self, request: Request) -> Response:
        """Write questions about a source. The job waits if the source is still being read."""
        options = self.body(Generate)
        source = self.fetch(Source, options.pop("source"))
        # A misspelt option is refused, as it is in the shell.
        unknown = dict.fromkeys(set(request.data) - set(Generate().fields), True)
        return started(jobs.job_generate(source, user=request.user, options=options | unknown))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: int) -> Response:
        """Stop it. What it has written stays."""
        return self.show(jobs.job_cancel(self.row()))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: int) -> Response:
        """Carry on from where a failed or cancelled job stopped."""
        return self.show(jobs.job_retry(self.row()))
