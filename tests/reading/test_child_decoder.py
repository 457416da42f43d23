import subprocess
import sys

from tests.conftest import needs

PROGRAM = """
import sys
from pathlib import Path
from companion.errors import Mistake
from companion.reading.child_decoder import decoding_in_a_child
from companion.reading.text import read_text

with decoding_in_a_child():
    for name in sys.argv[1:]:
        try:
            text = read_text(Path(name), "settings")
            print(ascii(text[:5]), len(text))
        except Mistake as error:
            print(error.problem[:15])
print("charset_normalizer" in sys.modules)
"""


def test_files_read_the_same_and_the_decoder_is_never_loaded(tmp_path):
    needs(sys.platform == "linux", "Linux, to fork")
    files = {"small": "Björn".encode("utf-16"), "binary": bytes(256), "large": b"word\n" * 200_000}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", PROGRAM, *(tmp_path / name for name in files)]
    lines = subprocess.check_output(command, text=True, timeout=60).splitlines()
    assert lines == ["'Bj\\xf6rn' 5", "not a text file", "'word\\n' 1000000", "False"]
