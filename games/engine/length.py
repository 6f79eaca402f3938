"""How long a game is likely to be."""

from .rules import Rules

# Median turns of plain players with the standard deck, by seats and then by rounds to win. Each is from
# `trashed simulate plain plain --games 100 --rounds-to-win N`, with one `plain` for each seat.
_MEDIAN_TURNS = {
    2: (11, 32, 53, 76, 97, 118, 140, 156, 170, 182),
    3: (13, 40, 77, 112, 149, 182, 210, 240, 272, 278),
    4: (16, 52, 103, 156, 206, 258, 296, 336, 362, 380),
}
# Fitted to Sharp players' games of each kind, 60 of each. With more seats, a choice is less often the same
# player's as the one before.
_VISITS_FACTOR = {2: 0.95, 3: 1.5, 4: 1.75}


def expected_turns(seat_count: int, rules: Rules) -> int:
    """The turns of all seats together, in a typical game."""
    standard = Rules()
    # Fitted to the ends of the two ranges with three seats. The other house rules hardly change the length.
    for_wilds: float = (standard.wilds / rules.wilds) ** 0.25
    for_stops = 1 + 0.035 * (rules.stops - standard.stops)
    return round(_MEDIAN_TURNS[seat_count][rules.rounds_to_win - 1] * for_wilds * for_stops)


def expected_visits(seat_count: int, rules: Rules) -> int:
    """How often a table that plays ahead waits for somebody new, in a typical game."""
    with_a_choice = (rules.wilds + rules.trashed) / len(rules.deck())
    # Later rounds have fewer slots, so a turn goes through fewer cards.
    for_rounds = 1 - 0.035 * (rules.rounds_to_win - Rules().rounds_to_win)
    return round(expected_turns(seat_count, rules) * with_a_choice * _VISITS_FACTOR[seat_count] * for_rounds)
