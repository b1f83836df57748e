"""What compiling has gained since release 1.0."""

import multiprocessing
import pickle
import unittest
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import nvvmify

ARCH = {"arch": "sm_90"}
KERNEL = "define ptx_kernel void @a.b(i32 %n, ptr %out) { store i32 %n, ptr %out  ret void }"
PTX = ".version 8.0\n.target sm_90\n.address_size 64\n.entry k() { %s; }"


class Compiling(unittest.TestCase):
    def test_names(self):
        names = """Array Artifact Buffer Cancellation CancelledError CompileWarning CoreDumpFlags
            Device Diagnostic DriverError Error Event IRVersions Input InputError InternalError
            Kernel LaunchWarning ManagedLocation Module Parameter PointerAttributes RangeAttributes
            Signature Stream Surface Texture ToolkitError UsageError check compile core_dump_flags
            enable_core_dump ir_versions link linker_backend select_device synchronize verify"""
        self.assertEqual(nvvmify.__all__, names.split())

    def test_pickle(self):
        build = partial(nvvmify.compile, emit="ltoir", **ARCH)
        for method in ("fork", "spawn"):
            with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
                theirs = pool.submit(build, KERNEL).result()
            ours = build(KERNEL)
            self.assertEqual((theirs.data, theirs.kernels), (ours.data, ours.kernels))
            self.assertEqual(nvvmify.link(theirs, **ARCH).kernels, ours.kernels)

        hit = [nvvmify.compile(KERNEL, stats=True, **ARCH) for _ in "12"][1]
        copy = pickle.loads(pickle.dumps(hit))
        self.assertTrue(copy.from_cache)
        self.assertEqual((copy.report, copy.linker_info_log), (hit.report, hit.linker_info_log))
        with self.assertRaisesRegex(nvvmify.InputError, "damaged"):
            pickle.loads(pickle.dumps(hit).replace(b"ELF", b"elf"))

    def test_linker_logs(self):
        for isolate in (False, True, True):
            cubin = nvvmify.link(PTX % "ret", stats=True, isolate=isolate, **ARCH)
            self.assertIn("registers", cubin.linker_info_log)
            self.assertEqual(cubin.linker_error_log, "")
            with self.assertRaises(nvvmify.InputError) as caught:
                nvvmify.link(PTX % "bogus", isolate=isolate, **ARCH)
            error = pickle.loads(pickle.dumps(caught.exception))
            self.assertIn("bogus", error.linker_error_log)
            self.assertNotIn("bogus", error.linker_info_log)
        self.assertEqual(nvvmify.compile(KERNEL, emit="ptx", **ARCH).linker_info_log, "")

    def test_cancelled_before_the_start(self):
        cancel = nvvmify.Cancellation()
        ptx = nvvmify.compile(KERNEL, emit="ptx", cancel=cancel, **ARCH)
        cancel.cancel()
        for step in (nvvmify.compile, nvvmify.check, nvvmify.verify, nvvmify.link):
            with self.assertRaises(nvvmify.CancelledError):
                step(ptx if step is nvvmify.link else KERNEL, cancel=cancel, **ARCH)

    def test_toolkit(self):
        self.assertEqual(nvvmify.linker_backend(), "nvjitlink")
        with self.assertRaisesRegex(nvvmify.UsageError, "link-time"):
            nvvmify.linker_backend(linker="driver", lto=True)
        versions = nvvmify.ir_versions()
        self.assertEqual((versions.ir, versions.debug[0]), ((2, 0), 3))


if __name__ == "__main__":
    unittest.main()
