"""terminate.py --OPTION=VALUE...: sends itself SIGTERM while NVRTC compiles."""

import os
import signal
import sys
import threading
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "Host/Inputs"))
import host


def terminate():
    host.wait_until(host.is_compiling)
    os.kill(os.getpid(), signal.SIGTERM)


signal.signal(signal.SIGTERM, lambda *_: sys.exit("the host's handler ran"))
threading.Thread(target=terminate, daemon=True).start()
host.compile_slowly("nvrtc", **dict(word[2:].split("=") for word in sys.argv[1:]))
