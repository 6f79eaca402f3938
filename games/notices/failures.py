"""The ways in which sending fails. Each calls for something different."""


class Undelivered(Exception):
    """The text is for the operator."""


class Outage(Undelivered):
    """The server is away or set up wrongly. The notice is tried for as long as it stays true."""


class Unconfirmed(Outage):
    """The server may have taken the message, so a repeat must carry the same Message-ID."""


class NotNow(Undelivered):
    """This message was put off. It is tried for about a day, and then set aside."""


class Rejected(Undelivered):
    """This message will never go, and is set aside."""


class NoSuchAddress(Rejected):
    """Nothing will ever reach this address."""


class NoDevice(Undelivered):
    """Every browser of the player's has given up its subscription."""
