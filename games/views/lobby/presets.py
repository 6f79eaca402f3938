"""From stored rules back to a form's choices."""

from games.engine.rules import PRESETS, Rules
from games.story import house_rules


def rules_as_chosen(rules: Rules) -> dict[str, str]:
    """The nearest kind of game, and the house rules that differ from it."""

    def differences(preset: str) -> dict[str, str]:
        changed = [
            name for name in house_rules.LABELS if getattr(rules, name) != getattr(PRESETS[preset], name)
        ]
        return {name: str(getattr(rules, name)) for name in changed}

    nearest = min(PRESETS, key=lambda preset: len(differences(preset)))
    return {"preset": nearest, **differences(nearest)}
