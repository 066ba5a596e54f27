from django.contrib.auth.decorators import login_required
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from courses.api import courses, jobs, questions, quizzes, sources
from courses.api.health import health

router = SimpleRouter(trailing_slash=False, use_regex_path=False)
router.register("courses", courses.Courses)
router.register("objectives", courses.Objectives)
router.register("sources", sources.Sources)
router.register("jobs", jobs.Jobs)
router.register("questions", questions.Questions)
router.register("quizzes", quizzes.Quizzes)
router.register("ratings", quizzes.Ratings)
router.register("tokens", courses.Tokens)

# The split view keeps its script out of the page, as the content security policy requires.
reference = SpectacularSwaggerSplitView.as_view(url_name="api:schema")
api = [
    path("", login_required(reference), name="docs"),
    path("schema", SpectacularJSONAPIView.as_view(), name="schema"),
    *router.urls,
]

urlpatterns = [
    path("health", health, name="health"),
    path("api/", include((api, "api"))),
]
