from .api_token import ApiToken
from .asked_mail import AskedMail
from .mail_refusal import MailRefusal
from .service_fault import Service, ServiceFault
from .site_settings import SiteSettings
from .user import MailMode, User

__all__ = [
    "ApiToken",
    "AskedMail",
    "MailMode",
    "MailRefusal",
    "Service",
    "ServiceFault",
    "SiteSettings",
    "User",
]
