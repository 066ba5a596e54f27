"""The Celery app. The broker is only a doorbell: jobs themselves are rows in the database."""

from celery import Celery

#: The one task. It takes no arguments, so a message that is lost or doubled does no harm.
WORK = "worker.tasks.work"

app = Celery("quizgen")


def _configuration() -> dict[str, object]:
    from quizgen import settings

    embedded = settings.BROKER_URL.startswith("sqla+")
    return {
        "broker_url": settings.BROKER_URL,
        "broker_transport_options": (
            {"polling_interval": 0.1}
            if embedded
            else {"socket_connect_timeout": 1, "socket_timeout": 5}
        ),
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
