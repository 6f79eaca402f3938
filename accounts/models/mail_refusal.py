from django.db import models


class MailRefusal(models.Model):
    """The mail server's latest refusal of one address. `accounts.sending.refusals` compares them."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of the address.")
    kind = models.CharField(max_length=40, help_text="What refusals that are alike have in common.")
    others_got_mail = models.BooleanField(default=False, help_text="A mail went out after this refusal.")
    noted_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind
