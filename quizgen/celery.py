"""The Celery app. The broker is only a doorbell: jobs themselves are rows in the database."""

from celery import Celery

#: The one task. It takes no arguments, so a message that is lost or doubled does no harm.
WORK = "worker.tasks.work"

app = Celery("quizgen")


def _configuration() -> dict[str, object]:
    from quizgen import settings

    on_redis = settings.BROKER_URL.startswith("redis")
    return {
        "broker_url": settings.BROKER_URL,
        "broker_transport_options": {"socket_connect_timeout": 2} if on_redis else {},
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "task_default_queue": "quizgen",
        "task_ignore_result": True,
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "worker_redirect_stdouts": False,
    }


app.add_defaults(_configuration)
