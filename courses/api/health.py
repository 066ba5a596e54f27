"""What a load balancer or a monitor asks."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from courses.models import Job, Worker


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the database answers. Without a worker the pages still work, so it is no fault."""
    try:
        workers = Worker.objects.alive().count()
        waiting = Job.objects.filter(state=Job.State.QUEUED).count()
    except Error:
        return JsonResponse({"status": "no database"}, status=503)
    status = "ok" if workers else "no worker"
    return JsonResponse({"status": status, "workers": workers, "waiting": waiting})
