from celery import Celery


def make_app() -> Celery:
    # Celery's Django fixup would close the database connection after every task.
    made = Celery("trashed", fixups=[])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
# Shared tasks look for the current app, which is otherwise known only to the thread that made it.
app.set_default()
