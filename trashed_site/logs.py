import logging
import re
import time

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


class BriefOutages(logging.Filter):
    """Every request meets a database outage. One line every few seconds says as much."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.exc_info and isinstance(error := record.exc_info[1], OUTAGE_ERRORS)):
            return True
        if time.monotonic() < self.quiet_until:
            return False
        self.quiet_until = time.monotonic() + 10
        record.exc_text = f"The database cannot be used: {' '.join(str(error).split())}"
        return True


class RedactingFormatter(logging.Formatter):
    """Redacts the finished text, so that tracebacks and other libraries' messages are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {super().format(record)}"
        return SECRETS.sub(r"\1[hidden]", line)
