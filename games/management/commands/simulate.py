from argparse import ArgumentParser, BooleanOptionalAction
from collections import Counter
from dataclasses import replace
from statistics import median
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine.bots import BOTS
from games.engine.rules import CHOICES, HOUSE_RULES, PRESETS, SEAT_COUNTS, InvalidRules
from games.engine.simulate import Played, simulate, wilson_interval


class Command(BaseCommand):
    help = "Play bots against each other, and report win rates and game lengths."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bots", nargs="+", choices=list(BOTS), help="one for each seat")
        parser.add_argument("--games", type=int, default=1000, help="default: 1000")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--preset", choices=list(PRESETS), default="standard")
        rules = parser.add_argument_group("house rules, which override the preset")
        for name in HOUSE_RULES:
            option, choices = f"--{name.replace('_', '-')}", CHOICES[name]
            if isinstance(choices, range):
                rules.add_argument(option, type=int, metavar="N")
            elif isinstance(choices[0], bool):
                rules.add_argument(option, action=BooleanOptionalAction)
            else:
                rules.add_argument(option, choices=choices)

    def handle(self, *, bots: list[str], games: int, seed: int, preset: str, **options: Any) -> None:
        if len(bots) not in SEAT_COUNTS:
            raise CommandError(f"name {SEAT_COUNTS[0]} to {SEAT_COUNTS[-1]} bots, one for each seat")
        if games < 1:
            raise CommandError("--games must be at least 1")
        changes = {name: options[name] for name in HOUSE_RULES if options[name] is not None}
        try:
            rules = replace(PRESETS[preset], **changes)
        except InvalidRules as error:
            raise CommandError(error) from None
        playing = simulate([BOTS[name] for name in bots], rules, games=games, seed=seed)
        # disable=None shows the bar on a terminal only.
        played = list(tqdm(playing, total=games, unit="game", leave=False, disable=None))
        described = ", ".join(f"{name} {str(value).lower()}" for name, value in rules.to_json().items())
        self.stdout.write(f"Games: {games:,}, seed {seed}, seats rotated\nRules: {described}\n\n")
        self._report_wins(bots, played)
        self._report_lengths(played)

    def _report_wins(self, bots: list[str], played: list[Played]) -> None:
        wins = Counter(game.winner for game in played)
        self.stdout.write(f"{'Bot':<6}{'Wins':>8}{'Rate':>8}   95% interval")
        for index, name in enumerate(bots):
            low, high = wilson_interval(wins[index], len(played))
            rate = wins[index] / len(played)
            self.stdout.write(f"{name:<6}{wins[index]:>8,}{rate:>8.1%}   {low:.1%} to {high:.1%}")
        if wins[None]:
            self.stdout.write(f"Stopped at the move limit: {wins[None]:,}")

    def _report_lengths(self, played: list[Played]) -> None:
        self.stdout.write(f"\n{'Length':<6}{'Median':>8}{'90%':>8}{'Longest':>9}")
        for name, lengths in (
            ("Turns", sorted(game.turns for game in played)),
            ("Moves", sorted(game.moves for game in played)),
        ):
            ninetieth = lengths[len(lengths) * 9 // 10]
            self.stdout.write(f"{name:<6}{median(lengths):>8.0f}{ninetieth:>8}{lengths[-1]:>9}")
