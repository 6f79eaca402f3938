import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def python_example(page):
    """The one block of Python on a page of the docs."""
    (code,) = re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)
    return code
