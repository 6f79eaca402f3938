"""Why a request was refused. The text is a sentence for the player, and `code` is for programs."""


class Refused(Exception):
    code = "refused"
    status = 409


class NotFound(Refused):
    code = "not_found"
    status = 404


class Forbidden(Refused):
    code = "forbidden"
    status = 403


class Invalid(Refused):
    code = "invalid"
    status = 422


class Stale(Refused):
    code = "stale"


class NotYourTurn(Forbidden):
    code = "not_your_turn"


class Illegal(Invalid):
    code = "illegal_move"


class Full(Refused):
    code = "full"


class Cancelled(Refused):
    code = "cancelled"


class Damaged(Refused):
    code = "damaged"


class TooManyGames(Refused):
    code = "too_many_games"
