from accounts import rows


def all_clocks_paused() -> bool:
    return bool(rows.fetch("SELECT 1 FROM games_pulse WHERE clocks_paused"))
