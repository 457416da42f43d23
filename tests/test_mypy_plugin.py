import re
import subprocess
import sys
from pathlib import Path

SAMPLE = """
from msgspec.structs import replace
from companion.table.core import Screen, Table

class Counter(Screen, frozen=True):
    count: int = 0

    def turn(self, table: Table, clicks: int) -> Table:
        table.change(count=1, behind=None).go(replace(self, count=2)).remember(group=(1,))
        table.toggle(1, lambda table: table.change(count=1))
        table.change(cuont=1)  # wrong
        table.change(count="1")  # wrong
        table.change(name="a class variable")  # wrong
        table.toggle(1, lambda table: table.change(cuont=1))  # wrong
        replace(self, cuont=1)  # wrong
        replace(table, settings=table.settings)  # wrong
        table.with_input(click=None).with_current(ticket=1)
        table.with_input(ticket=1)  # wrong
        table.with_current(click=None)  # wrong
        table.remember(gruop=(1,))  # wrong
        return table

def anywhere(table: Table) -> Table:
    return table.change(count=1)  # wrong
"""


def test_the_projects_mypy_finds_each_misspelt_field(tmp_path):
    (sample := tmp_path / "sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", sample]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    wrong = [n for n, line in enumerate(SAMPLE.split("\n"), 1) if line.endswith("# wrong")]
    assert list(map(int, re.findall(r"sample.py:(\d+): error", done.stdout))) == wrong, done.stdout
