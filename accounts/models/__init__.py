from .api_token import ApiToken
from .site_settings import SiteSettings
from .user import MailMode, User

__all__ = ["ApiToken", "MailMode", "SiteSettings", "User"]
