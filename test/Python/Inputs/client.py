"""A client as it was written for release 1.0. It must go on working as it is."""

import pickle
import subprocess
import sys
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nvvmify

ARCH = {"arch": "sm_90"}
KERNEL = """
declare i32 @twice(i32)
define ptx_kernel void @a.b(i32 %n, ptr %out) {
  %r = call i32 @twice(i32 %n)
  store i32 %r, ptr %out
  ret void
}"""
TWICE = "define i32 @twice(i32 %n) { %r = shl i32 %n, 1  ret i32 %r }"
TWICE_CUDA = 'extern "C" __device__ int twice(int n) { return FACTOR * n; }'


class Client(unittest.TestCase):
    def test_names(self):
        names = """Artifact Buffer CompileWarning Diagnostic DriverError Error Input InputError
            InternalError Kernel Module Parameter Signature ToolkitError UsageError check compile
            link select_device synchronize verify"""
        self.assertEqual({n for n in dir(nvvmify) if n[0] != "_"}, set(nvvmify.__all__))
        self.assertLessEqual(set(names.split()), set(nvvmify.__all__))

    def test_artifact(self):
        cubin = nvvmify.compile(KERNEL, TWICE.encode(), stats=True, **ARCH)
        self.assertEqual(bytes(cubin)[:4], b"\x7fELF")
        parameters = (
            nvvmify.Parameter("integer", "i32", offset=0, size=4, alignment=4),
            nvvmify.Parameter("pointer", "ptr", offset=8, size=8, alignment=8),
        )
        self.assertEqual(cubin.kernels, {"a.b": nvvmify.Signature("a.b", "_$a$2Eb", parameters)})
        self.assertGreater(cubin.report["stats"][0]["registers"], 0)
        cubin.save(Path("é k.cubin"))
        self.assertEqual(Path("é k.cubin").read_bytes(), cubin.data)

    def test_files_and_lazy_inputs(self):
        Path("library.ll").write_text(TWICE + "\ndefine void @unused() { ret void }")
        for lazy in (False, True):
            library = nvvmify.Input(Path("library.ll"), lazy=lazy)
            ptx = nvvmify.compile(KERNEL, library, emit="ptx", **ARCH).data
            self.assertEqual(b"unused" in ptx, not lazy)

    def test_link(self):
        kernel = nvvmify.compile(KERNEL, emit="ltoir", **ARCH)
        source = nvvmify.Input(TWICE_CUDA, kind="cuda")
        callee = nvvmify.compile(source, emit="ltoir", define=["FACTOR=12345", "B"], **ARCH)
        linked = nvvmify.link(kernel, callee.data, emit="ptx", **ARCH)
        self.assertRegex(linked.data, rb"mul.lo.s32.*12345")
        self.assertEqual(linked.kernels, kernel.kernels)

    def test_specialize_and_isolate(self):
        options = {"specialize": "a.b:arg0=21", "emit": "ptx", **ARCH}
        ptx = nvvmify.compile(KERNEL, TWICE, **options).data
        self.assertRegex(ptx, rb"\b42;")
        self.assertEqual(nvvmify.compile(KERNEL, TWICE, isolate=True, **options).data, ptx)

    def test_errors(self):
        with self.assertRaises(nvvmify.InputError) as caught:
            nvvmify.check(nvvmify.Input("\ndefine void @f() { ret i32 }", name="bad.ll"), **ARCH)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual([(d.module, d.line) for d in error.diagnostics], [("bad.ll", 2)])
        self.assertEqual(str(error), error.diagnostics[0].text)

        with self.assertRaisesRegex(nvvmify.UsageError, "no-such-thing"):
            nvvmify.compile(TWICE, no_such_thing=1)
        with self.assertRaisesRegex(nvvmify.ToolkitError, "nowhere"):
            nvvmify.compile(TWICE, cuda_path=Path("nowhere"), **ARCH)
        with self.assertRaisesRegex(nvvmify.InputError, "missing.ll"):
            nvvmify.compile(Path("missing.ll"), **ARCH)
        with self.assertRaisesRegex(TypeError, "not int"):
            nvvmify.compile(5, **ARCH)
        self.assertEqual(nvvmify.check(TWICE, **ARCH), ())

    def test_threads(self):
        def build(n):
            return nvvmify.compile(KERNEL, TWICE, specialize=f"a.b:arg0={n}", **ARCH).data

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(build, range(4))), list(map(build, range(4))))

    def test_gil_is_released(self):
        """The library waits on a pipe, which only another Python thread can fill."""
        subprocess.run(["mkfifo", "pipe.ll"], check=True)

        def fill():
            time.sleep(0.2)
            Path("pipe.ll").write_text(TWICE)

        threading.Thread(target=fill, daemon=True).start()
        self.assertIn(b"twice", nvvmify.compile(Path("pipe.ll"), emit="ptx", **ARCH).data)

    def test_command(self):
        output = subprocess.check_output([sys.executable, "-m", "nvvmify", "--version"], text=True)
        self.assertIn(nvvmify.__version__, output)


unittest.main()
