"""resave.py FILE FOLDER writes a text file again as various editors and shells would."""

import sys
from pathlib import Path

text, folder = Path(sys.argv[1]).read_text(encoding="utf-8"), Path(sys.argv[2])
windows = text.replace("\n", "\r\n")
folder.mkdir()
for name, data in {
    "mark.LL": text.encode("utf-8-sig"),
    "crlf.txt": windows.encode(),
    "cr": text.replace("\n", "\r").encode(),
    "power shell.out": windows.encode("utf-16"),
    "gros-boutien é.CU": ("\ufeff" + text).encode("utf-16-be"),
    "unmarked.bc": text.encode("utf-16-le"),
    "utf-32.ptx": text.encode("utf-32"),
    "c-string": text.rstrip().encode() + b"\0",
}.items():
    (folder / name).write_bytes(data)
