"""The operator's pages. They live on a site of their own, so no library can add its secrets to them."""

from django.contrib.admin.models import LogEntry

from accounts.models import SiteSettings, User
from games.models import Game, Move, Notice, Seat

from .games import GameAdmin
from .lists import LogAdmin, MoveAdmin, SeatAdmin
from .notices import NoticeAdmin
from .operator_site import OperatorSite
from .players import PlayerAdmin
from .site_settings import SiteSettingsAdmin

site = OperatorSite()
site.register(Game, GameAdmin)
site.register(User, PlayerAdmin)
site.register(Notice, NoticeAdmin)
site.register(Seat, SeatAdmin)
site.register(Move, MoveAdmin)
site.register(SiteSettings, SiteSettingsAdmin)
site.register(LogEntry, LogAdmin)
