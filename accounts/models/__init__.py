from .site_settings import SiteSettings
from .user import MailMode, User

__all__ = ["MailMode", "SiteSettings", "User"]
