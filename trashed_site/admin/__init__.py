"""The operator's pages. They live on a site of their own, so no library can add its secrets to them."""

from django.contrib.admin.models import LogEntry

from accounts.models import SiteSettings, User
from games.admin.games import GameAdmin
from games.admin.lists import LogAdmin, MoveAdmin, SeatAdmin
from games.admin.notices import NoticeAdmin
from games.admin.players import PlayerAdmin
from games.admin.seat_requests import SeatRequestAdmin
from games.circles.admin import CircleAdmin
from games.models import Circle, Game, Move, Notice, Seat, SeatRequest

from .operator_site import OperatorSite
from .site_settings import SiteSettingsAdmin

site = OperatorSite()
site.register(Game, GameAdmin)
site.register(User, PlayerAdmin)
site.register(Circle, CircleAdmin)
site.register(Notice, NoticeAdmin)
site.register(Seat, SeatAdmin)
site.register(SeatRequest, SeatRequestAdmin)
site.register(Move, MoveAdmin)
site.register(SiteSettings, SiteSettingsAdmin)
site.register(LogEntry, LogAdmin)
