//===- RuntimeTest.cpp - The runtime on a GPU -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes kernels.ll, compiled, and prints what api.test checks.
//
//===----------------------------------------------------------------------===//

#include "nvvmify/Runtime.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

#include <thread>

using namespace llvm;
using namespace nvvmify;

static ExitOnError Check("unexpected: ");

static void refused(Error E) {
  if (!E) {
    outs() << "not refused\n";
    return;
  }
  Failure Refusal = Failure::take(std::move(E));
  outs() << Refusal.message() << "\n";
}

static void launches(const LoadedModule &Code) {
  Kernel Scale = Check(Code.kernel("pkg.scale"));
  Buffer X = Check(Buffer::copyOf<float>({1, 2, 3}));
  Check(Scale.launch({1, 3}, X, 2.0F));
  // This thread has no context, and the slice starts at the second value.
  std::thread([&] {
    Check(Scale.launch({1, 1}, Check(X.slice(4, 4)), 10.0F));
  }).join();
  outs() << "scaled:";
  for (float Value : Check(X.read<float>()))
    outs() << format(" %g", Value);
  outs() << "\n";
  refused(Scale.launch({}, X));
  refused(Scale.launch({}, X, 2.0));
  refused(Scale.launch({1, 2048}, X, 2.0F));
  refused(X.slice(8, 8).takeError());
  refused(Code.kernel("scale").takeError());
}

static void globals(const LoadedModule &Code, const Device &GPU) {
  Buffer Table = Check(Code.global("table"));
  Buffer Result = Check(Code.global("result"));
  int Seven = 7;
  Check(Table.write(&Seven, sizeof(Seven)));
  Check(Check(Code.kernel("globals")).launch({}));
  Check(GPU.synchronize());
  outs() << "table: " << Table.size() << " bytes, managed "
         << (Table.hostPointer() != nullptr) << "\n";
  outs() << "count: " << Check(Check(Code.global("pkg.count")).read<int>())[0]
         << "\n";
  auto *Host = static_cast<int *>(Result.hostPointer());
  outs() << "managed variable: " << (Host ? *Host : -1) << "\n";
}

static void memory(const LoadedModule &Code, const Device &GPU) {
  Buffer Managed = Check(Buffer::allocateManaged(4096));
  auto *Host = static_cast<float *>(Managed.hostPointer());
  Host[0] = 21;
  Check(Check(Code.kernel("pkg.scale")).launch({}, Managed, 2.0F));
  Check(GPU.synchronize());
  outs() << format("managed buffer: %g\n", Host[0]);

  auto Show = [&] {
    RangeAttributes Range = Check(Managed.rangeAttributes());
    outs() << "read mostly " << Range.ReadMostly << ", preferred "
           << Range.PreferredLocation << ", prefetched "
           << Range.LastPrefetchLocation << ", accessed by";
    for (int Location : Range.AccessedBy)
      outs() << " " << Location;
    outs() << ".\n";
  };
  Show();
  Check(Managed.advise(Advice::SetReadMostly));
  Check(Managed.advise(Advice::SetPreferredLocation, HostLocation));
  Check(Managed.advise(Advice::SetAccessedBy, 0));
  Check(Managed.prefetch(0));
  Check(GPU.synchronize());
  Show();

  Buffer Plain = Check(Buffer::allocate(1000));
  auto Kind = [](uint64_t Address) {
    return static_cast<int>(Check(PointerAttributes::get(Address)).Kind);
  };
  uint64_t Address = Plain.handle();
  PointerAttributes Inside = Check(PointerAttributes::get(Address + 10));
  outs() << "kinds: " << Kind(reinterpret_cast<uint64_t>(&Address)) << " "
         << Kind(Address) << " " << Kind(Managed.handle()) << "\n"
         << "allocation: " << Inside.Base - Address << " " << Inside.Size
         << "\n";
  refused(Plain.prefetch(0));
  Plain = Check(Buffer::allocate(0));
  outs() << "freed: " << Kind(Address) << "\n";
}

static void streams(const LoadedModule &Code) {
  Stream First = Check(Stream::create(/*NonBlocking=*/true));
  Stream Second = Check(Stream::create(/*NonBlocking=*/true));
  Event Start = Check(Event::create()), End = Check(Event::create());
  Buffer Big = Check(Buffer::allocate(64 << 20));
  Check(Start.record(First));
  Check(Big.fill(1, First));
  Check(End.record(First));
  Check(Second.wait(End));
  uint32_t Last = 0;
  Check(Check(Big.slice(Big.size() - 4, 4)).read(&Last, 4, Second));
  Check(Check(Stream::borrow(First)).synchronize());
  double Seconds = Check(End.secondsSince(Start));
  outs() << format("after the event: %x", Last) << ", done "
         << Check(End.isDone()) << Check(First.isDone()) << ", timed "
         << (Seconds > 0 && Seconds < 10) << "\n";
}

static void resources(const LoadedModule &Code) {
  Kernel Bounded = Check(Code.kernel("resources"));
  KernelAttributes Uses = Check(Bounded.attributes());
  outs() << "registers " << Uses.Registers << ", local " << Uses.LocalMemory
         << ", shared " << Uses.StaticSharedMemory << ", threads "
         << Uses.MaxThreadsPerBlock << ", suggested "
         << Check(Bounded.suggestBlockSize()) << "\n";

  Kernel Shared = Check(Code.kernel("shared"));
  Buffer Out = Check(Buffer::allocate(4));
  Check(Shared.launch({1, 1, 60000}, Out, 14999));
  outs() << "large shared memory: " << Check(Out.read<int>())[0] << "\n"
         << "occupancy falls: "
         << (Check(Shared.occupancy(32, 60000)) < Check(Shared.occupancy(32)))
         << "\n";
  refused(Shared.launch({1, 1, 1 << 20}, Out, 0));

  Kernel Meet = Check(Code.kernel("meet"));
  LaunchConfig Together(8);
  Together.Cooperative = true;
  Check(Out.fill(0));
  Check(Meet.launch(Together, Out));
  outs() << "cooperative: " << Check(Out.read<int>())[0] << "\n";
  Together.Grid = 1 << 20;
  refused(Check(Code.kernel("globals")).launch(Together));
}

int main(int Argc, char **Argv) {
  outs().SetUnbuffered();
  std::unique_ptr<MemoryBuffer> Image =
      Check(errorOrToExpected(MemoryBuffer::getFile(Argv[Argc - 1])));
  LoadedModule Code = Check(LoadedModule::load(Image->getBuffer()));
  Device GPU = Check(Device::current());
  launches(Code);
  globals(Code, GPU);
  memory(Code, GPU);
  streams(Code);
  resources(Code);
}
