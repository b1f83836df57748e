import os
import signal

import host

assert host.compiles_right(1, jobs=2) and host.helpers()
# With no thread of ours to take it, a signal waits for the host.
for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGUSR1, signal.SIGRTMIN):
    signal.pthread_sigmask(signal.SIG_BLOCK, [number])
    os.kill(os.getpid(), number)
    assert host.compiles_right(2)
    assert signal.sigtimedwait([number], 0).si_signo == number
