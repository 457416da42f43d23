"""A stand-in Raspberry Pi: run any command on it, press its buttons and read its wires.

The command's real gpiozero, gpiod, lgpio, luma and SPI code runs unchanged; only the kernel's
answers are played by kernel.c. Times are seconds on the monotonic clock.
"""

from __future__ import annotations

import contextlib
import ctypes
import mmap
import os
import queue
import signal
import socket
import struct
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path

from tests.standin.wires import Oled, Pixel, ring_pixels

SEATS = (5, 6, 13, 19, 26, 16, 20, 21)
GOLD, SILVER, GOLD_LAMP, SILVER_LAMP = 23, 24, 25, 12
DIAL_A, DIAL_B, OK, BACK, BUZZER = 17, 27, 22, 4, 18

MODELS = {  # name, revision code, label of the header's GPIO chip
    "zero2": ("Raspberry Pi Zero 2 W Rev 1.0", 0x902120, "pinctrl-bcm2835"),
    "3": ("Raspberry Pi 3 Model B Plus Rev 1.3", 0xA020D3, "pinctrl-bcm2835"),
    "4": ("Raspberry Pi 4 Model B Rev 1.4", 0xC03114, "pinctrl-bcm2711"),
    "5": ("Raspberry Pi 5 Model B Rev 1.0", 0xD04170, "pinctrl-rp1"),
}
ACTIVE_LOW, EDGE_RISING, EDGE_FALLING = 1 << 1, 1 << 4, 1 << 5
SPIKE = 50e-6
WATCHDOG_SECONDS = 2

Edge = tuple[float, int, int]  # seconds from now, pin, level


class Board(ctypes.Structure):
    """Memory shared with kernel.c."""

    _fields_ = (
        ("flags", ctypes.c_uint64 * 64),
        ("level", ctypes.c_uint8 * 64),
        ("fifo", ctypes.c_uint8 * 64),
        ("oled_unplugged", ctypes.c_uint32),
        ("sync_ms", ctypes.c_uint32),
        ("wall_shift", ctypes.c_int64),  # seconds added to the program's wall clock
        ("taken", ctypes.c_uint64),  # one bit for each line that a kernel driver holds
        ("consumer", ctypes.c_char * 32 * 64),
    )


def tap(pin: int, at: float = 0, hold: float = 0.06, bounce: Sequence[float] = ()) -> list[Edge]:
    """One press. `bounce` holds an even number of moments after contact when it flips."""
    flips = [(at + moment, pin, 1 - index % 2) for index, moment in enumerate(bounce)]
    return [(at, pin, 0), *flips, (at + hold, pin, 1)]


@cache
def _kernel() -> bytes:
    source = Path(__file__).with_name("kernel.c")
    build = ["cc", "-O1", "-shared", "-fPIC", "-w", "-U_FORTIFY_SOURCE", source, "-ldl"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*build, "-o", "kernel.so"], cwd=folder, check=True)
        return Path(folder, "kernel.so").read_bytes()


@contextlib.contextmanager
def punctual() -> Iterator[None]:
    """Where it is allowed, run ahead of other processes, as an interrupt would."""
    policy, priority = os.sched_getscheduler(0), os.sched_getparam(0)
    with contextlib.suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    try:
        yield
    finally:
        os.sched_setscheduler(0, policy, priority)


class StandInPi:
    def __init__(self, model: str = "4", chip: int = 0, sync_ms: int = 0) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="standin-")
        self.root = Path(self._folder.name)
        self._lay_out_files(model, chip)
        with open(self.root / "board", "r+b") as file:
            self.board = Board.from_buffer(mmap.mmap(file.fileno(), 0))
        self.board.level[:] = [1] * 64
        self.board.sync_ms = sync_ms
        self.board.taken = 1 << 7 | 1 << 8  # SPI0's chip selects
        self._serials: Counter[tuple[str, int]] = Counter()
        self._fifos = [
            os.open(self.root / f"line/{n}", os.O_RDWR | os.O_NONBLOCK) for n in range(64)
        ]
        self._systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._systemd.bind(str(self.root / "notify"))
        self._notices: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.fed: list[float] = []  # when the watchdog was
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        self.late = 0.0  # how far the last play() fell behind; repeat a trial it spoiled
        self._oled_plugged_at = 0.0
        self.process: subprocess.Popen[bytes] | None = None

    def _lay_out_files(self, model: str, chip: int) -> None:
        name, revision, label = MODELS[model]
        files = {f"dev/gpiochip{n}": b"gpio-other" for n in range(max(chip, 1) + 1)}
        files |= {f"dev/gpiochip{chip}": label.encode(), "dev/i2c-1": b"", "dev/spidev0.0": b""}
        for tree in ("proc/device-tree", "sys/firmware/devicetree/base"):
            files[f"{tree}/model"] = name.encode() + b"\0"
            files[f"{tree}/system/linux,revision"] = struct.pack(">L", revision)
        files |= {"boot/firmware/config.txt": b"dtparam=audio=on\n\n[all]\n"}
        files |= {"proc/sys/kernel/osrelease": b"6.1.21-v8+\n"}
        files |= {"board": bytes(ctypes.sizeof(Board)), "wire": b""}
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(content)
        for folder in ("line", "cwd"):
            (self.root / folder).mkdir()
        for line in range(64):
            os.mkfifo(self.root / f"line/{line}")
        (self.root / "kernel.so").write_bytes(_kernel())

    def __enter__(self) -> StandInPi:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._systemd.shutdown(socket.SHUT_RD)
        self._listener.join()
        self._systemd.close()
        for fifo in self._fifos:
            os.close(fifo)
        self._folder.cleanup()

    # The program

    @property
    def env(self) -> dict[str, str]:
        """The environment that puts a command on this Pi."""
        return os.environ | {
            "LD_PRELOAD": str(self.root / "kernel.so"),
            "STANDIN_PI": str(self.root),
        }

    def start(self, command: Sequence[str], cwd: str | None = None, timeout: float = 15) -> float:
        """Start a service as systemd would; return the seconds until it says READY=1."""
        self.notices()
        self._serials.clear()
        env = self.env | {
            "NOTIFY_SOCKET": str(self.root / "notify"),
            "WATCHDOG_USEC": str(WATCHDOG_SECONDS * 1_000_000),
        }
        started = time.monotonic()
        with open(self.root / "log", "ab") as log:
            self.process = subprocess.Popen(
                command,
                env=env,
                cwd=cwd or self.root / "cwd",
                stdout=log,
                stderr=log,
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        while self.running and time.monotonic() - started < timeout:
            if "READY=1" in self.notices(wait=0.05):
                return time.monotonic() - started
        raise RuntimeError(f"no READY=1 from {command[0]}: {self.log()[-600:]}")

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def notices(self, wait: float = 0) -> list[str]:
        """What the program told systemd since the last call."""
        lines: list[str] = []
        with contextlib.suppress(queue.Empty):
            while True:
                lines.append(self._notices.get(timeout=0 if lines else wait))
        return lines

    def _listen(self) -> None:
        """Always read, as systemd does: a sender blocks once about ten messages are waiting."""
        while message := self._systemd.recv(4096):
            for line in message.decode().splitlines():
                self._notices.put(line)
                if line == "WATCHDOG=1":
                    self.fed.append(time.monotonic())

    def log(self) -> str:
        return (self.root / "log").read_text(errors="replace")

    def kill(self, how: int = signal.SIGKILL) -> int | None:
        if self.process is None:
            return None
        if self.running:
            os.killpg(self.process.pid, how)
        status = self.process.wait(10)
        self.board.flags[:] = [0] * 64  # the kernel frees the lines of a program that has ended
        return status

    # Hands

    def play(self, edges: Iterable[Edge]) -> float:
        """Deliver edges in real time, each stamped with its exact moment; return time zero."""
        edges = sorted(edges, key=lambda edge: edge[0])
        zero = time.monotonic() + 0.002
        self.late = 0.0
        unsent: list[Edge] = []
        with punctual():
            for (at, pin, level), following in zip_longest(edges, edges[1:]):
                unsent.append((zero + at, pin, level))
                if following and following[0] - at < SPIKE:
                    continue  # Python is too slow to send these apart: a spike would grow long
                if (wait := zero + at - time.monotonic()) > 0:
                    time.sleep(wait)
                self._deliver(unsent)
                self.late = max(self.late, time.monotonic() - unsent[0][0])
                unsent = []
        return zero

    def _deliver(self, edges: list[Edge]) -> None:
        events: dict[int, bytes] = {}
        for at, pin, level in edges:
            flags, fifo = self.board.flags[pin], self.board.fifo[pin]
            rising = bool(level) != bool(flags & ACTIVE_LOW)
            if flags & (EDGE_RISING if rising else EDGE_FALLING):
                counters = ("request", fifo), ("line", pin)
                self._serials.update(counters)
                serials = (self._serials[counter] for counter in counters)
                event = struct.pack("QIIII24x", round(at * 1e9), 1 if rising else 2, pin, *serials)
                events[fifo] = events.get(fifo, b"") + event
        for pin, level in {pin: level for _, pin, level in edges}.items():
            self.board.level[pin] = level
        for fifo, data in events.items():
            with contextlib.suppress(BlockingIOError):
                os.write(self._fifos[fifo], data)

    def edge(self, pin: int, level: int, at: float) -> None:
        self._deliver([(at, pin, level)])

    def press(self, pin: int, hold: float = 0.06, then: float = 0.16) -> float:
        pressed = self.play(tap(pin, hold=hold))
        time.sleep(then)
        return pressed

    def turn(self, clicks: int, each: float = 0.03) -> None:
        """Turn the dial; clockwise (positive) pulls A low first, one full cycle a click."""
        first, second = (DIAL_A, DIAL_B) if clicks > 0 else (DIAL_B, DIAL_A)
        cycle = ((first, 0), (second, 0), (first, 1), (second, 1)) * abs(clicks)
        self.play((step * each / 4, pin, level) for step, (pin, level) in enumerate(cycle))
        time.sleep(0.06)  # or an OK that follows would make it a slip

    def add_pwm(self, pin: int, device: str, chip: int = 0) -> Path:
        """As after a boot with the overlay. Returns the chip's folder, whose files only store."""
        pins = self.root / "proc/device-tree/soc/gpio@7e200000/pwm_pins/brcm,pins"
        folder = self.root / f"sys/class/pwm/pwmchip{chip}"
        for each in (pins.parent, folder):
            each.mkdir(parents=True, exist_ok=True)
        pins.write_bytes(struct.pack(">I", pin))
        (folder / "device").symlink_to(f"../../../{device}")
        (folder / "export").touch()
        return folder

    def plug_oled(self, plugged: bool) -> None:
        """A display that is plugged in again has lost its set-up and its picture."""
        self._oled_plugged_at = time.monotonic()
        self.board.oled_unplugged = not plugged

    # Eyes

    def transfers(self, tag: str, since: float = 0) -> Iterator[tuple[float, int, bytes]]:
        """(time finished, detail, bytes) of S: SPI and its Hz, I: I2C, G: an output pin."""
        wire, offset = (self.root / "wire").read_bytes(), 0
        while offset + 24 <= len(wire):
            kind, detail, size, ns = struct.unpack_from("IIQQ", wire, offset)
            offset += 24 + size
            if kind == ord(tag) and ns / 1e9 >= since and offset <= len(wire):
                yield ns / 1e9, detail, wire[offset - size : offset]

    def ring_frames(self, since: float = 0) -> list[tuple[float, list[Pixel]]]:
        return [(at, ring_pixels(data, hz)) for at, hz, data in self.transfers("S", since)]

    def ring(self) -> list[Pixel]:
        *_, (_, hz, data) = self.transfers("S")
        return ring_pixels(data, hz)

    def oled(self) -> Oled:
        panel = Oled()
        for _, _, data in self.transfers("I", self._oled_plugged_at):
            panel.receive(data)
        return panel

    def output(self, pin: int, since: float = 0) -> list[tuple[float, int]]:
        return [(at, data[0]) for at, line, data in self.transfers("G", since) if line == pin]
