"""Tell whether the committed files were made from the source as it is now.

It goes by content, because a checkout keeps no dates. It needs none of the case's libraries.
"""

from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parents[1]
STL, PICTURES = ROOT / "case/stl", ROOT / "docs/case"
STAMP = STL / "source.sha256"
_NOT_SHAPES = ("__main__.py", "checks.py", "choices.py", "stamp.py")


def sources() -> list[Path]:
    own = [path for path in sorted((ROOT / "case").glob("*.py")) if path.name not in _NOT_SHAPES]
    return [*own, ROOT / "hardware/sizes.py", ROOT / "hardware/layout.py"]


def stamp() -> str:
    contents = [path.read_text("utf-8").encode() for path in sources()]  # whatever its line ends
    contents += [path.read_bytes() for path in sorted(STL.glob("*.stl"))]
    return sha256(b"".join(contents)).hexdigest()
