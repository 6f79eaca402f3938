import logging
import re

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
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {super().format(record)}"
        return SECRETS.sub(r"\1[hidden]", line)
