from accounts.models.site_settings import KeptSetting
from games.models import Pulse


def all_clocks_paused() -> bool:
    return Pulse.objects.filter(clocks_paused=True).exists()


def awaited_settings() -> list[str]:
    """The variables that must be seen to work before clocks run and notices go."""
    return list(KeptSetting.objects.filter(is_awaited=True).values_list("name", flat=True))
