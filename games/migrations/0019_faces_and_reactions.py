from django.db import migrations, models


def deal_faces(apps, schema_editor):
    """Each companion gets one face for all her games: the rarest among those whom she has played."""
    seat = apps.get_model("games", "Seat")
    faces = [face for face, _name in reversed(seat._meta.get_field("face").choices)]
    companions = seat.objects.filter(is_companion=True).exclude(user=None)
    for user, name in list(companions.order_by("user", "name").values_list("user", "name").distinct()):
        hers = companions.filter(user=user, name=name)
        met = seat.objects.filter(game__in=hers.values("game")).values_list("face", "user__face")
        taken = [own or users for own, users in met]
        hers.update(face=min(faces, key=taken.count))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_faces_and_habits"),
        ("games", "0018_tell_of_a_freed_seat"),
    ]

    operations = [
        migrations.AddField(
            model_name="reaction",
            name="unheard_by",
            field=models.ManyToManyField(related_name="unheard_reactions", to="games.seat"),
        ),
        migrations.AddField(
            model_name="seat",
            name="face",
            field=models.CharField(
                blank=True,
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
                help_text="A companion's.",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="reaction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hello", "Hello!"),
                    ("nice", "Nice one!"),
                    ("oh_no", "Oh no!"),
                    ("ha_ha", "Ha ha!"),
                    ("close", "So close!"),
                    ("sorry", "Sorry!"),
                    ("good_game", "Good game"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="reaction",
            name="version",
            field=models.PositiveIntegerField(help_text="The move that it answers."),
        ),
        migrations.RunPython(deal_faces, migrations.RunPython.noop),
    ]
