#!/usr/bin/env python3
"""as-arm64.py COMMAND...: run it where arm64 programs work, and change nothing on this computer.

From Linux 6.7 on, binfmt_misc belongs to the user namespace, and so ends with the command.
"""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

NEW_MOUNTS, NEW_USERS = 0x20000, 0x10000000
BINFMT = Path("/proc/sys/fs/binfmt_misc")

(entered, say_entered), (mapped, say_mapped) = os.pipe(), os.pipe()
if child := os.fork():  # only a process outside the namespace may map all of its users
    os.close(say_entered)
    if os.read(entered, 1):
        for name in "uid_map", "gid_map":
            Path(f"/proc/{child}/{name}").write_text("0 0 65536")
        os.write(say_mapped, b".")
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
os.close(say_mapped)
if ctypes.CDLL(None).unshare(NEW_USERS | NEW_MOUNTS):
    sys.exit("this computer does not allow user namespaces")
os.write(say_entered, b".")
os.read(mapped, 1)
subprocess.run(["mount", "--make-rprivate", "/"], check=True)
subprocess.run(["mount", "-t", "binfmt_misc", "none", BINFMT], check=True)
(BINFMT / "register").write_text(Path("/usr/lib/binfmt.d/qemu-aarch64.conf").read_text().strip())
os.environ["QEMU_CPU"] = "cortex-a72"  # the default signs pointers, which is very slow to emulate
os.execvp(sys.argv[1], sys.argv[1:])
