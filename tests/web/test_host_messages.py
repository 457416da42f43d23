"""What the host's page is told, in both languages, by the real server and its commands."""

import json
import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.storage.database import FILE_NAME
from companion.storage.disk_errors import disk_trouble
from companion.web import limits
from tests.conftest import needs
from tests.storage import evenings

FOR_A_TERMINAL = re.compile(r"`|--\w|companion [a-z]|\bsudo\b|\bFILE\b|\S[/\\]|[/\\]\S")
BOARD = 'name = "{Hoch}"\ntrack = ["forward", "sun"]\n'
FIX = {"move": "fix", "round": 1, "value": 1, "correct": [], "holders": {}}


class Host:
    def __init__(self, served, language):
        self.served, self.language, self.page = served, language, served.let_in(0)
        assert self.send(do="set", key="table.language", value=language) is None
        served.until(lambda: self.page.hear()["table"]["language"] == language)

    def send(self, **command):
        return self.page.send(self.served.night.turn, **command)

    def call(self, route, body=None):
        method, path = route.split()
        body = json.dumps(body) if isinstance(body, dict) else body
        body = body.encode() if isinstance(body, str) else body
        with ThreadPoolExecutor(1) as caller:  # an upload waits for the box, which we must turn
            answer = caller.submit(
                self.served.server.fetch, f"/api/{path}", method, body, self.page.token
            )
            self.served.until(answer.done)
        status, said = answer.result()
        return status, said.decode()

    def is_told(self, route, body, status, english, german):
        answer = self.call(route, body)
        assert answer == (status, english if self.language == "en" else german)
        assert not FOR_A_TERMINAL.search(answer[1])


@pytest.fixture(params=["en", "de"])
def sign_in(request, serve):
    return lambda: Host(serve(), request.param)


@pytest.fixture
def host(sign_in):
    return sign_in()


UPLOADS = [
    ("decks?name=a.xlsx", "x", 400,
     "save the file as .csv or .tsv or .txt, and try again",
     "Speichere die Datei als .csv oder .tsv oder .txt, und versuch es noch einmal"),
    ("songs?name=a.txt", "x", 404,
     "no game reads such files; load the page again",
     "Kein Spiel liest solche Dateien; lade die Seite neu"),
    ("decks?name=a.txt", bytes(99), 400,
     "a.txt: not a text file; save it as text, in UTF-8",
     "a.txt: Das ist keine Textdatei; speichere sie als Text, in UTF-8"),
    ("decks?name=a.csv", "easy,hard\nSun,Owl\nHat,Bee,{Tür}\n", 400,
     "a.csv: line 3: '{Tür}' has no heading; give its column one, "
     "or put a word with a comma in quotes",
     "a.csv: Zeile 3: '{Tür}' hat keine Überschrift; gib der Spalte eine, "
     "oder setz ein Wort mit Komma in Anführungszeichen"),
    ("decks?name=a.csv&choice=%00", "a,b\nc,d\n", 400,
     "the box did not understand that; load the page again",
     "Das hat das Gerät nicht verstanden; lade die Seite neu"),
    ("decks?name=a.txt", "sock\nmug\n", 400,
     "a.txt: too few cards; give at least 4 different words",
     "a.txt: Zu wenige Karten; es braucht mindestens 4 verschiedene Wörter"),
    ("decks?name=a.csv", "word,level\n{n},1\nmug,1\nowl,2\nOwl,2\nkite,2\n", 200,
     "a.csv: a deck of 2 cards\n"
     "It was read as a table: words in column 1 ('word'), levels in column 2 ('level').\n"
     "Words worth 1 point: 2. Words worth 2 points: 2.\n"
     "The first card is {n} (1) / owl (2).\n"
     "Dropped as duplicates: 'Owl'.\n",
     "a.csv: eine Wortliste mit 2 Karten\n"
     "So wurde sie gelesen: eine Tabelle, Wörter in Spalte 1 ('word'), "
     "Stufen in Spalte 2 ('level').\n"
     "Wörter mit 1 Punkt: 2. Wörter mit 2 Punkten: 2.\n"
     "Die erste Karte ist {n} (1) / owl (2).\n"
     "Weggelassen, weil doppelt: 'Owl'.\n"),
    ("decks?name=a.txt", "x", 409,
     "there is a file called a already; remove it first",
     "Es gibt schon eine Datei namens a; entferne sie erst"),
    ("boards?name=b.toml", BOARD + "name = 'Again'\n", 400,
     "b.toml: not valid TOML in line 3; give each section and key only once",
     "b.toml: In Zeile 3 steht kein gültiges TOML; nenn jeden Abschnitt und jeden Schlüssel "
     "nur einmal"),
    ("boards?name=b.toml", "name\u00a0= 'Ours'", 400,
     "b.toml: line 1, column 5: there is a special space (U+00A0 NO-BREAK SPACE); "
     "type an ordinary space in its place",
     "b.toml: Zeile 1, Spalte 5: Dort steht ein besonderes Leerzeichen (U+00A0 NO-BREAK SPACE); "
     "tipp stattdessen ein gewöhnliches Leerzeichen"),
    ("boards?name=b.toml", BOARD + "balloons = ['red', 5]", 400,
     "b.toml: balloons, entry 2: expected text, got a whole number",
     "b.toml: balloons, Eintrag 2: Hier gehört Text hin, nicht eine ganze Zahl"),
    ("boards?name=b.toml", BOARD.replace("sun", "sunn"), 400,
     "b.toml: track: space 2 is 'sunn', which is unknown; did you mean sun?",
     "b.toml: track: Feld 2 ist 'sunn', und das gibt es nicht; meinst du sun?"),
    ("boards?name=b.toml", BOARD + "cards = [['red', 'red', 'blue'], []]", 400,
     "b.toml: card 1 shows red twice; give it 3 different ones",
     "b.toml: Karte 1 zeigt red zweimal; gib ihr 3 verschiedene Ballons"),
    ("boards?name=b.toml", BOARD, 200,
     "b.toml: the board {Hoch}: 2 spaces, 8 balloons, 8 cards\n",
     "b.toml: die Strecke {Hoch}: 2 Felder, 8 Ballons, 8 Karten\n"),
]  # fmt: skip

EDITS = [
    ("rename", {"old": "{Zoe}", "new": "Zoë"}, 400,
     "nobody is called {Zoe}; choose a name from the stats",
     "Niemand heißt {Zoe}; wähle einen Namen aus der Statistik"),
    ("rename", {"old": "Ann", "new": "Ben"}, 400,
     "Ann and Ben both sat in game 1, so they are two people; choose another name",
     "Ann und Ben saßen beide in Spiel 1, sind also zwei Personen; wähle einen anderen Namen"),
    ("rename", {"old": "Ann", "new": "Anna"}, 200,
     "Ann is now Anna, in 1 game.\n",
     "Ann heißt jetzt Anna (1 Spiel).\n"),
    ("rename", {"old": "x" * limits.MESSAGE_BYTES}, 413, "That is too long.", "Das ist zu lang."),
    ("delete", {"number": 7}, 400,
     "there is no game 7 any more",
     "Es gibt kein Spiel 7 mehr"),
    ("delete", {"number": 1}, 400,
     "game 1 is on the table; choose Quit or Home on the box first",
     "Spiel 1 liegt noch auf dem Tisch; wähle am Gerät erst Verlassen oder Hauptmenü"),
    ("delete", {"number": 2**63 - 1}, 400,
     "the box did not understand that; load the page again",
     "Das hat das Gerät nicht verstanden; lade die Seite neu"),
]  # fmt: skip


def test_uploads(host):
    for target, *rest in UPLOADS:
        host.is_told(f"PUT files/{target}", *rest)


def test_renaming_and_deleting(night, sign_in):
    night.play_round()
    host = sign_in()
    for route, *rest in EDITS:
        host.is_told(f"POST {route}", *rest)


def test_imports(host, tmp_path):
    other = tmp_path / "other"
    good = evenings.store(other, [1, 2]).read_bytes()
    evenings.sql(other, "CREATE TABLE later (x)")
    evenings.sql(other, "PRAGMA user_version = 9")
    newer = (other / FILE_NAME).read_bytes()
    with closing(sqlite3.connect(tmp_path / "empty")) as connection:
        connection.execute("VACUUM")
    for case in [
        (b"hello", 400,
         "That is no backup. Choose a file that ends in .sqlite3.",
         "Das ist keine Sicherung. Wähle eine Datei, die auf .sqlite3 endet."),
        (good[:5000], 400,
         "that file is damaged, or holds no games; choose another backup",
         "Die Datei ist beschädigt oder enthält keine Spiele; wähle eine andere Sicherung"),
        ((tmp_path / "empty").read_bytes(), 400,
         "that file is empty; choose another backup",
         "Die Datei ist leer; wähle eine andere Sicherung"),
        (newer, 400,
         "these games were saved by a newer version; upgrade Balloon Companion",
         "Diese Spiele hat eine neuere Version gespeichert; aktualisiere Balloon Companion"),
        (good, 200, "Added 2 games.\n", "Dazugekommen: 2 Spiele.\n"),
        (good, 200,
         "Added 0 games.\nHere already: 2 games.\n",
         "Dazugekommen: 0 Spiele.\nSchon da: 2 Spiele.\n"),
    ]:  # fmt: skip
        host.is_told("POST import", *case)


def test_saved_games_that_are_missing_or_cannot_be_read(host, night):
    for path in night.folder.glob("*.sqlite3*"):
        path.unlink()
    host.is_told(
        "GET backup", None, 400,
        "nothing is saved yet; play a game first",
        "Es ist noch nichts gespeichert; spielt erst ein Spiel",
    )  # fmt: skip
    (night.folder / FILE_NAME).write_bytes(b"no database" * 100)
    host.is_told(
        "GET history", None, 400,
        "the saved games are damaged; restart the box to repair them",
        "Die Spielstände sind beschädigt; starte das Gerät neu, dann repariert es sie",
    )  # fmt: skip
    (night.folder / "repairing-1.sqlite3").touch()
    host.is_told(
        "GET stats", None, 400,
        "the saved games await their repair; try again in a moment, or restart the box",
        "Die Spielstände warten auf ihre Reparatur; versuch es gleich noch einmal, "
        "oder starte das Gerät neu",
    )  # fmt: skip


def test_no_room(host):
    needs(sys.platform == "linux", "Linux, to limit the size of the server's files")
    import resource

    resource.prlimit(host.served.server.process.pid, resource.RLIMIT_FSIZE, (8192, 8192))
    host.is_told(
        "PUT files/decks?name=a.txt", "sock\n" * 2000, 507,
        "the box's disk is full; make room on it, and try again",
        "Der Speicher des Geräts ist voll; schaff dort Platz, und versuch es noch einmal",
    )  # fmt: skip
    host.is_told(
        "GET backup", None, 400,
        "the box's disk is full or faulty; restart the box, and try again",
        "Der Speicher des Geräts ist voll oder defekt; starte das Gerät neu, "
        "und versuch es noch einmal",
    )  # fmt: skip


def test_a_database_that_cannot_grow_is_a_full_disk():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.Error) as full:
            connection.execute("CREATE TABLE games (x)")
    assert disk_trouble(full.value) == "the box's disk is full; make room on it, and try again"


@pytest.mark.parametrize(("language", "fault"), [("en", "ran into a fault"), ("de", "ein Fehler")])
def test_a_plug_ins_mistake_is_passed_on_and_its_crash_is_logged(
    plug_ins, serve, capfd, language, fault
):
    plug_ins.add_quiz("""
        def parse(text):
            if text == "crash":
                open("no/such/file")
            raise Mistake(f"{text} will not do")

        kind = FileKind(noun="note", folder="notes", suffixes=(".txt",), parse=parse, describe=str)
        GAME = replace(GAME, files=(kind,))
    """)
    host = Host(serve(), language)
    assert host.call("PUT files/notes?name=a.txt", "{bad}") == (400, "a.txt: {bad} will not do")
    status, said = host.call("PUT files/notes?name=a.txt", "crash")
    assert (status, fault in said, FOR_A_TERMINAL.search(said)) == (500, True, None)
    assert "FileNotFoundError" in capfd.readouterr().err


def test_a_fix_that_the_rules_refuse(night, sign_in):
    night.play_round()
    host = sign_in()
    cure = {
        "en": "check the round, and try again",
        "de": "sieh dir die Runde an, und versuch es noch einmal",
    }[host.language]
    for change, english, german in [
        ({"round": 2}, "round 2 has not been scored", "Runde 2 ist nicht gewertet"),
        ({"correct": ["{Zoe}"]}, "'{Zoe}' is not one of the players", "'{Zoe}' spielt nicht mit"),
        ({"correct": ["Ann"]}, "Ann is the explainer, not a guesser",
         "Ann erklärt und rät nicht mit"),
        ({"holders": {"gold": "Cy", "silver": "Cy"}}, "Cy is named twice",
         "Cy ist doppelt genannt"),
    ]:  # fmt: skip
        stamp = host.page.hear()["you"]["stamp"]
        cause = english if host.language == "en" else german
        assert host.send(do="amend", move=FIX | change, stamp=stamp) == f"{cause}; {cure}"
