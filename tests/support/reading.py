import re


def as_read(html):
    """A page or message without the marks around its names, so that a sentence can be found whole."""
    return re.sub(r'<bdi translate="no">|</bdi>|\\u206[89]|[\u2068\u2069]', "", html)
