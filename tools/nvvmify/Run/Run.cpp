//===- Run.cpp - The run subcommand ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All that can be checked without a GPU is checked before one is opened.
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "Run/Data.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

namespace {
/// What the flags ask for.
struct Request {
  std::optional<Dim3> Grid, Block, Cluster;
  std::optional<unsigned> Shared, Repeat, Device;
  LoadOptions Loading;
  bool UsesJIT = false;
};
} // namespace

static Error readFlag(StringRef Flag, StringRef Text,
                      std::optional<unsigned> &Number) {
  if (Text.getAsInteger(10, Number.emplace()))
    return usageError("option '" + Flag + "' needs a number, not '" + Text +
                      "'");
  return Error::success();
}

static Error readFlag(StringRef Flag, StringRef Text, Request &R) {
  if (Flag == "grid")
    return Dim3::parse(Text).moveInto(R.Grid);
  if (Flag == "block")
    return Dim3::parse(Text).moveInto(R.Block);
  if (Flag == "cluster")
    return Dim3::parse(Text).moveInto(R.Cluster);
  if (Flag == "shared")
    return readFlag(Flag, Text, R.Shared);
  if (Flag == "repeat")
    return readFlag(Flag, Text, R.Repeat);
  if (Flag == "device")
    return readFlag(Flag, Text, R.Device);
  if (Flag == "jit") {
    R.UsesJIT = true;
    return R.Loading.set(Text);
  }
  if (Flag == "choices")
    R.Loading.Choices = Text;
  if (Flag == "tune")
    R.Loading.Adapt = AdaptMode::Tune;
  return Error::success();
}

static Expected<Request> readRequest(const Arguments &Args) {
  Request R;
  R.Loading.Host = Args.Opts;
  for (auto [Flag, Text] : Args.Given)
    if (Error E = readFlag(Flag, Text, R))
      return E;
  if (R.Repeat == 0U)
    return usageError("option 'repeat' needs a number above 0");
  return R;
}

/// Takes the kernel's arguments out of \p Args. They follow "--" or, without
/// that, start at the first operand that can only be one.
static std::vector<StringRef> takeKernelArguments(Arguments &Args) {
  auto Start =
      find_if(Args.Given, [](auto Word) { return Word.first == "--"; });
  if (Start == Args.Given.end())
    Start = find_if(Args.Given, [](auto Word) {
      return Word.first.empty() && looksLikeRunArgument(Word.second);
    });
  auto IsOperand = [](auto Word) { return Word.first.empty(); };
  std::vector<StringRef> Words;
  for (auto Word :
       make_filter_range(make_range(Start, Args.Given.end()), IsOperand))
    Words.push_back(Word.second);
  Args.Given.erase(std::remove_if(Start, Args.Given.end(), IsOperand),
                   Args.Given.end());
  return Words;
}

static bool isPTX(StringRef Text) {
  while ((Text = Text.ltrim()).starts_with("//") || Text.starts_with("/*"))
    Text = Text.split(Text.starts_with("//") ? "\n" : "*/").second;
  return Text.starts_with(".version");
}

/// The driver's compiler acts only on PTX, so \p ForJIT stops there.
static Expected<Artifact> buildCode(const Arguments &Args, bool ForJIT) {
  OutputKind Kind = ForJIT                       ? OutputKind::PTX
                    : all_equal(Args.Opts.Archs) ? OutputKind::Cubin
                                                 : OutputKind::Fatbin;
  if (Args.operands().size() != 1 || Args.last(LazyFlag.Name)) {
    Expected<Program> P = makeProgram(Args);
    return P ? compileAndReport(std::move(*P), Kind, Args.Opts) : P.takeError();
  }
  Expected<Input> In = Input::fromFile(Args.operands().front());
  if (!In)
    return In.takeError();
  StringRef Data = In->Data;
  if (Data.starts_with("\x50\xED\x55\xBA") || (ForJIT && isPTX(Data))) {
    Artifact Ready;
    Ready.Data = std::move(In->Data);
    return Ready;
  }
  // An object may carry its IR already, and only needs to be linked.
  Options Opts = Args.Opts;
  Opts.Adapt &= !Data.starts_with("\177ELF");
  return compileAndReport(Program(Opts).add(std::move(*In)), Kind, Opts);
}

/// "ns::saxpy" for "_ZN2ns5saxpyEifPfS0_".
static std::string plainName(const std::string &Name) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Name.c_str()) || !Demangler.isFunction())
    return Name;
  std::unique_ptr<char, void (*)(void *)> Plain(
      Demangler.getFunctionName(nullptr, nullptr), std::free);
  return Plain.get();
}

static Expected<std::string> chooseKernel(std::optional<StringRef> Wanted,
                                          ArrayRef<std::string> Names) {
  if (Wanted && is_contained(Names, *Wanted))
    return Wanted->str();
  auto Matches = filter_to_vector<1>(Names, [&](const std::string &Name) {
    return !Wanted || plainName(Name) == *Wanted;
  });
  if (Matches.size() == 1)
    return Matches.front();
  if (Names.empty())
    return usageError("the input has no kernel",
                      "a kernel is defined with the ptx_kernel convention");
  if (Matches.empty())
    return usageError("there is no kernel '" + *Wanted + "'",
                      "the kernels are " + join(Names, ", "));
  return usageError("there are " + Twine(Matches.size()) +
                        " kernels to choose from",
                    "give --kernel one of " + join(Matches, ", "));
}

/// Checks the arguments if the kernel came from IR, and says whether it did.
static Expected<bool> checkEarly(const Arguments &Args, const Artifact &Code,
                                 const RunData &Data) {
  std::vector<std::string> Names;
  for (const KernelInfo &Info : Code.Kernels)
    Names.push_back(Info.Name);
  Expected<std::string> Name = chooseKernel(Args.last("kernel"), Names);
  if (Name) {
    if (Error E = Data.check(Code.Kernels[find(Names, *Name) - Names.begin()]))
      return E;
    return true;
  }
  // Only the driver can list the kernels of other inputs.
  bool MayHaveMore = Names.empty() || Args.operands().size() > 1;
  if (!MayHaveMore || (Args.last("dry-run") && !Names.empty()))
    return Name.takeError();
  consumeError(Name.takeError());
  return false;
}

static Expected<Kernel> findKernel(const LoadedModule &Code,
                                   std::optional<StringRef> Wanted,
                                   std::string &Name) {
  std::vector<std::string> Names = Code.kernelNames();
  // An old driver can't list kernels, but can still find one.
  if (Names.empty() && Wanted)
    Names.emplace_back(*Wanted);
  if (Error E = chooseKernel(Wanted, Names).moveInto(Name))
    return E;
  return Code.kernel(Name);
}

static LaunchConfig configure(const Arguments &Args, Request R,
                              StringRef Name) {
  for (const Specialization &Facts : Args.Opts.Specializations)
    if (Facts.Kernel == Name) {
      R.Grid = R.Grid ? R.Grid : Facts.Grid;
      R.Block = R.Block ? R.Block : Facts.Block;
    }
  LaunchConfig Config(R.Grid.value_or(1), R.Block.value_or(1),
                      R.Shared.value_or(0));
  Config.Cluster = R.Cluster;
  Config.Cooperative = Args.last("cooperative").has_value();
  return Config;
}

static Error printAttributes(const Kernel &K, const LaunchConfig &Config) {
  Expected<KernelAttributes> Uses = K.attributes();
  if (!Uses)
    return Uses.takeError();
  Dim3 Block = Config.Block;
  Expected<unsigned> Blocks =
      K.occupancy(Block.X * Block.Y * Block.Z, Config.SharedMemory);
  if (!Blocks)
    return Blocks.takeError();
  outs() << "registers: " << Uses->Registers << '\n'
         << "local memory (stack and spills): " << Uses->LocalMemory << '\n'
         << "static shared memory: " << Uses->StaticSharedMemory << '\n'
         << "constant memory: " << Uses->ConstantMemory << '\n'
         << "max threads per block: " << Uses->MaxThreadsPerBlock << '\n'
         << "blocks per multiprocessor: " << *Blocks << '\n';
  return Error::success();
}

static Error launchTimed(const Kernel &K, const LaunchConfig &Config,
                         ArrayRef<KernelArg> Args, unsigned Repeat) {
  std::optional<Event> Start, End;
  for (std::optional<Event> *Mark : {&Start, &End})
    if (Error E = Event::create().moveInto(*Mark))
      return E;
  std::vector<double> Times;
  while (Times.size() != Repeat) {
    if (Error E = Start->record())
      return E;
    if (Error E = K.launchWith(Config, Args))
      return E;
    if (Error E = End->record())
      return E;
    if (Error E = End->secondsSince(*Start).moveInto(Times.emplace_back()))
      return E;
  }
  sort(Times);
  outs() << formatv("time: {0:f2} us, the median of {1}\n",
                    Times[Repeat / 2] * 1e6, Repeat);
  return Error::success();
}

static Error execute(const Arguments &Args, const Request &R,
                     const Artifact &Code, RunData &Data) {
  Expected<Device> GPU = Device::current();
  if (!GPU)
    return GPU.takeError();
  Expected<LoadedModule> Loaded = LoadedModule::load(Code, R.Loading);
  if (!Loaded)
    return Loaded.takeError();
  if (!Loaded->log().empty())
    errs() << Loaded->log().rtrim() << '\n';
  if (R.UsesJIT && Args.Opts.Time)
    errs() << formatv("{0,10:f2} ms  the driver's compiler\n",
                      Loaded->jitSeconds() * 1e3);

  std::string Name;
  Expected<Kernel> K = findKernel(*Loaded, Args.last("kernel"), Name);
  if (!K)
    return K.takeError();
  LaunchConfig Config = configure(Args, R, Name);
  if (const KernelInfo *Signature = K->signature())
    if (Error E = Data.check(*Signature))
      return E;
  if (Args.last("attributes"))
    if (Error E = printAttributes(*K, Config))
      return E;
  if (Args.last("dry-run"))
    return Error::success();

  if (Error E = Data.upload(*Loaded))
    return E;
  // The kernel's printf goes through the C library's buffer.
  outs().flush();
  if (Error E = R.Repeat ? launchTimed(*K, Config, Data.arguments(), *R.Repeat)
                         : K->launchWith(Config, Data.arguments()))
    return E;
  Error Finished = GPU->synchronize();
  std::fflush(stdout);
  if (Finished)
    return Finished;
  Error Downloaded = Data.download();
  if (Args.Opts.Adapt || R.Loading.Adapt) {
    std::string Report = Loaded->adaptReport();
    if (Report.empty() && Args.last("tune"))
      errs() << "warning: there was nothing to tune\n"
                "  hint: compile the kernel with --adapt\n";
    outs() << Report;
  }
  outs().flush();
  return Downloaded;
}

/// With core dumps on, driver 580 writes one for an illegal address, and then
/// reports success.
static Error watchingForDump(StringRef Path, function_ref<Error()> Launch) {
  auto Written = [&] {
    sys::fs::file_status Status;
    return sys::fs::status(Path, Status) ? sys::TimePoint<>()
                                         : Status.getLastModificationTime();
  };
  sys::TimePoint<> Before = Written();
  if (Error E = Launch())
    return E;
  if (Written() == Before)
    return Error::success();
  return failure(FailureKind::Driver,
                 "the kernel faulted, and its results are void",
                 "cuda-gdb -ex 'target cudacore " + Path + "' shows where");
}

static Error run(const Arguments &All) {
  Arguments Args = All;
  std::vector<StringRef> Words = takeKernelArguments(Args);
  Expected<Request> R = readRequest(Args);
  if (!R)
    return R.takeError();
  Expected<RunData> Data = RunData::read(Words, Args.all("global"));
  if (!Data)
    return Data.takeError();
  if (std::optional<StringRef> Path = Args.last("core-dump");
      Path && !Args.last("dry-run"))
    if (Error E = Device::enableCoreDump(*Path))
      return E;
  if (R->Device)
    if (Error E = Device::select(*R->Device).takeError())
      return E;

  Expected<Artifact> Code = buildCode(Args, R->UsesJIT);
  if (!Code)
    return Code.takeError();
  Expected<bool> IsChecked = checkEarly(Args, *Code, *Data);
  if (!IsChecked)
    return IsChecked.takeError();
  if (*IsChecked && Args.last("dry-run") && !Args.last("attributes"))
    return Error::success();
  return watchingForDump(Args.last("core-dump").value_or(""),
                         [&] { return execute(Args, *R, *Code, *Data); });
}

static constexpr Flag RunFlags[] = {
    {"kernel", "NAME", "The kernel to launch, if there are several"},
    {"grid", "SHAPE",
     "Blocks in the grid, such as 64 or 8x8. Default: as specialized, else 1"},
    {"block", "SHAPE", "Threads in a block. Default: as specialized, else 1"},
    {"shared", "BYTES", "Dynamic shared memory for each block"},
    {"cluster", "SHAPE", "Blocks in a cluster"},
    {"cooperative", "",
     "Keep all blocks resident, so that the grid can synchronize"},
    {"global", "NAME=BUFFER",
     "A global variable to set or to read, as in count=i32::print. Repeatable"},
    {"attributes", "", "Print the kernel's registers, memory and occupancy"},
    {"repeat", "N", "Launch N times, and print the median time"},
    {"tune", "",
     "For a kernel that adapts: have the launch wait until its variant is "
     "chosen"},
    {"choices", "FILE",
     "The file of choices that a tuning run writes, and other runs read"},
    {"device", "N", "The GPU to use"},
    {"jit", "OPTION",
     "Have the driver compile the PTX, with an option such as "
     "max-threads-per-block=128. Repeatable"},
    {"core-dump", "FILE", "If the kernel faults, write a dump for cuda-gdb"},
    {"dry-run", "",
     "Check the arguments, but don't launch. For IR and with --arch, this "
     "needs no GPU"},
    LazyFlag};

const Command tool::RunCommand = {
    "run",
    "INPUT... [OPTION...] -- ARGUMENT...",
    "Compile inputs, and launch a kernel",
    "Give an argument for each of the kernel's parameters:\n"
    "  i32=5  f32=0.5       a scalar\n"
    "  f32=1,2+i64=3        a vector or a struct, by value\n"
    "  f32:1024  f32:32x32  a buffer of zeros\n"
    "  f32:8=1,2  i32:=1,2  a buffer of these values, repeated or just once\n"
    "  u32:64=1..           a buffer that counts up\n"
    "  data.npy  null       a buffer from a file; a null pointer\n"
    "A buffer takes :print, :save=FILE.npy, :managed and :address after it.\n"
    "Types: i1, i8..i256, u8..u256, x8..x256 (hex), f16, bf16, f32, f64.\n",
    RunFlags,
    run};
