"""as_short.py NVDISASM OURS PEER fails if our PTX gives over 5% more SASS than the peer's."""

import re
import subprocess
import sys

nvdisasm, *files = sys.argv[1:]


def length(ptx):
    subprocess.run(["ptxas", "-arch=sm_90", ptx, "-o", f"{ptx}.cubin"], check=True)
    text = subprocess.check_output([nvdisasm, "-c", f"{ptx}.cubin"], text=True)
    opcodes = re.findall(r"^\s+/\*[0-9a-f]{4,}\*/\s+(\S+)", text, re.MULTILINE)
    return sum(not opcode.startswith("NOP") for opcode in opcodes)


ours, peer = map(length, files)
print(f"{ours} instructions, and the peer has {peer}")
sys.exit(not 0 < ours <= 1.05 * peer)
