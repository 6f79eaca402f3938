from django.db import migrations, models
from django.db.models import F

import accounts.faces


def deal_faces(apps, schema_editor):
    """In turn, so that people who came to the site together differ."""
    user = apps.get_model("accounts", "User")
    faces = [face for face, _name in user._meta.get_field("face").choices]
    for place, face in enumerate(faces):
        user.objects.alias(place=F("pk") % len(faces)).filter(place=place).update(face=face)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_keep_a_guest_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="bot_level",
            field=models.CharField(blank=True, help_text="Of the last bot that they played.", max_length=10),
        ),
        migrations.AddField(
            model_name="user",
            name="face",
            field=models.CharField(
                choices=[
                    ("fox", "Fox"),
                    ("cat", "Cat"),
                    ("dog", "Dog"),
                    ("bear", "Bear"),
                    ("panda", "Panda"),
                    ("rabbit", "Rabbit"),
                    ("mouse", "Mouse"),
                    ("pig", "Pig"),
                    ("cow", "Cow"),
                    ("sheep", "Sheep"),
                    ("lion", "Lion"),
                    ("tiger", "Tiger"),
                    ("monkey", "Monkey"),
                    ("koala", "Koala"),
                    ("raccoon", "Raccoon"),
                    ("hedgehog", "Hedgehog"),
                    ("owl", "Owl"),
                    ("penguin", "Penguin"),
                    ("chick", "Chick"),
                    ("frog", "Frog"),
                    ("turtle", "Turtle"),
                    ("whale", "Whale"),
                    ("octopus", "Octopus"),
                    ("bee", "Bee"),
                ],
                default=accounts.faces.any_face,
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="straight_to_choices",
            field=models.BooleanField(default=False, help_text="Other moves are made for them."),
        ),
        migrations.RunPython(deal_faces, migrations.RunPython.noop),
    ]
