from django.conf import settings
from django.db import models
from django.utils import timezone

from .keys import new_id


class Club(models.Model):
    """A class or a club night: several tables that one host watches."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="clubs")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
