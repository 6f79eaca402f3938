import logging
import re

from trashed_site.database.outage import OUTAGE_ERRORS

SECRETS = re.compile(
    r"""
    ( /(?:link|join|watch|invites|confirm-email|key)/   # addresses that let their holder in
    | \bBearer\s+
    | [?&](?:next|token|code|key)=
    | ://[^/\s:@]*:(?=[^\s/]*@)                         # the password in a service's URL
    ) [^\s"'<>]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


class RedactingFormatter(logging.Formatter):
    """Redacts the finished text, so that tracebacks and other libraries' messages are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and isinstance(error := record.exc_info[1], OUTAGE_ERRORS):
            # Every request meets an outage, and its traceback says nothing new.
            record.exc_text = f"Database: {' '.join(str(error).split())}"
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {super().format(record)}"
        return SECRETS.sub(r"\1[hidden]", line)
