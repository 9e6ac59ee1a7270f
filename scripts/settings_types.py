"""Write the page's types for the settings that `strep_widgets/widgets/settings.py` declares."""

from pathlib import Path

from strep_widgets.widgets.settings import RULES, SETTINGS

TARGET = Path(__file__).parents[1] / "js/src/wire/declared.ts"
HEAD = """\
// Written by scripts/settings_types.py from strep_widgets/widgets/settings.py. Do not edit.
import type { Brush, Declaration, Filter, Limit, Weights, Workload, Zoom } from "./values";
"""


def source() -> str:
    types, facts = [], []
    for name, setting in SETTINGS.items():
        if setting.typescript:
            types.append(f"  {name}: {setting.typescript};\n")
            saved = "null" if not setting.saved else '"rules"' if name in RULES else '"view"'
            names = setting.names and f', at: "{setting.names[0]}", among: "{setting.names[1]}"'
            facts.append(f"  {name}: {{ saved: {saved}{names or ''} }},\n")
    return (
        f"{HEAD}\nexport interface Declared {{\n{''.join(types)}}}\n\n"
        f"export const DECLARED: Record<keyof Declared, Declaration> = {{\n{''.join(facts)}}};\n"
    )


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
