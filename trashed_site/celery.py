from celery import Celery

app = Celery("trashed", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Shared tasks look for the current app, which is otherwise known only to the thread that made it.
app.set_default()
