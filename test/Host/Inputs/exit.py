import sys
import threading

import host

threading.Thread(target=host.compile_slowly, args=sys.argv[1:], daemon=True).start()
host.wait_until(host.is_compiling)
sys.exit(7)
