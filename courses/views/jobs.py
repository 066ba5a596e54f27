"""A job's progress, which polls until the job ends, with its Cancel and Try again buttons."""

import zlib

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django_htmx.http import trigger_client_event

from courses.models import Job
from courses.services import jobs
from courses.views.common import PageRequest, action, back, page


def stamp_of(*shown: object) -> str:
    """A poll sends this back, so that nothing is swapped under the pointer without a change."""
    return str(zlib.crc32(repr(shown).encode()))


def show_job(request: PageRequest, job: Job) -> HttpResponse:
    """`jobs/status.html`, with the event `job-progress` or `job-finished`."""
    notice = jobs.worker_notice() if job.is_active else ""
    stamp = stamp_of(job.is_active, job.attempt > 0, job.done, job.total, notice)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = {"job": job, "job_notice": notice, "job_stamp": stamp}
    event = "job-progress" if job.is_active else "job-finished"
    response = render(request, "jobs/status.html", context)
    return trigger_client_event(
        response, event, {"job": job.pk, "kind": job.kind, "state": job.state}
    )


@action(Job)
def cancel(request: PageRequest, job: Job) -> HttpResponse:
    jobs.job_cancel(job)
    return show_job(request, job) if request.htmx else back(request)


@action(Job)
def retry(request: PageRequest, job: Job) -> HttpResponse:
    jobs.job_retry(job)
    return show_job(request, job) if request.htmx else back(request)


urlpatterns = [
    path("jobs/<int:pk>/", page(Job)(show_job), name="job"),
    path("jobs/<int:pk>/cancel/", cancel, name="job_cancel"),
    path("jobs/<int:pk>/retry/", retry, name="job_retry"),
]
