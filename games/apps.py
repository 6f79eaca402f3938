from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.sending.refusals import addresses_wrongly_blamed
        from accounts.signup import address_set, became_member
        from games.actions import handovers, joining, people, seat_requests
        from games.actions.moderation.group import make_moderators_group
        from games.actions.reminders import carry_subscriptions, mail_waiting_turns
        from games.circles.actions import getting_back
        from games.circles.actions import people as circles_people
        from games.clubs.actions import ending
        from games.notices.leases import reopen_unwanted_mail

        post_migrate.connect(make_moderators_group, sender=self)
        addresses_wrongly_blamed.connect(reopen_unwanted_mail)
        address_set.connect(mail_waiting_turns)
        became_member.connect(carry_subscriptions)
        people.banning.connect(ending.before_ban)
        people.deleting_account.connect(ending.before_deletion)
        people.sending_away.connect(circles_people.leave_every_circle)
        joining.joining_players.connect(circles_people.join_memberships)
        seat_requests.asking_for_member.connect(getting_back.ask)
        handovers.handing_over.connect(getting_back.lend_memberships)
        handovers.undoing.connect(getting_back.return_memberships)
