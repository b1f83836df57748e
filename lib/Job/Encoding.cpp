//===- Encoding.cpp - Jobs and results as bytes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job/Encoding.h"
#include "Support/Errors.h"
#include "Support/OptionTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace nvvmify;
using namespace llvm::support::endian;

namespace {
struct Format {
  StringLiteral Tag;
  /// Raise this with any change to the fields, and keep reading the older ones.
  uint32_t Version;
};

/// A last field that records have from a version on.
template <typename T> struct Since {
  uint32_t Version;
  T &Field;
};
} // namespace

static constexpr Format JobFormat = {"NVVMIFYJ", 1},
                        ArtifactFormat = {"NVVMIFYA", 3},
                        FailureFormat = {"NVVMIFYF", 2};
static constexpr size_t VersionAt = 8, ChecksumAt = 12, HeaderSize = 20;

// The fields of each record, listed once for both writing and reading.
template <typename T> static auto fields(T &R) {
  using Record = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Record, Input>)
    return std::tie(R.Name, R.Data, R.Kind, R.Lazy);
  else if constexpr (std::is_same_v<Record, Diagnostic>)
    return std::tie(R.Level, R.Message, R.Hint, R.Module, R.Function, R.File,
                    R.Line, R.Column);
  else if constexpr (std::is_same_v<Record, Parameter>)
    return std::tie(R.Kind, R.Type, R.Offset, R.Size, R.Alignment);
  else if constexpr (std::is_same_v<Record, KernelInfo>)
    return std::tie(R.Name, R.Symbol, R.Parameters);
  else if constexpr (std::is_same_v<Record, KernelStats>)
    return std::tie(R.Symbol, R.Arch, R.Registers, R.StackFrame, R.SpillStores,
                    R.SpillLoads, R.SharedMemory);
  else if constexpr (std::is_same_v<Record, StageTime>)
    return std::tie(R.Stage, R.Seconds);
  else if constexpr (std::is_same_v<Record, LinkerLogs>)
    return std::tie(R.Info, R.Errors);
  else if constexpr (std::is_same_v<Record, Artifact>)
    return std::tie(R.Kind, R.Data, R.Kernels, R.Renames, R.Diagnostics, R.Log,
                    R.Stats, R.Times);
  else
    return std::tie(R.first, R.second);
}

// The greatest value of each kind of number.
static Action greatest(Action) { return Action::Verify; }
static FailureKind greatest(FailureKind) { return FailureKind::Cancelled; }
static InputKind greatest(InputKind) { return InputKind::Archive; }
static OutputKind greatest(OutputKind) { return OutputKind::Fatbin; }
static ParameterKind greatest(ParameterKind) {
  return ParameterKind::Aggregate;
}
static Severity greatest(Severity) { return Severity::Note; }
template <typename T> static T greatest(T) {
  return std::numeric_limits<T>::max();
}

template <typename T>
static constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

namespace {
class Encoder {
public:
  template <typename... Ts>
  static std::string run(Format As, const Ts &...Fields) {
    Encoder E;
    E.Bytes = As.Tag;
    E.Bytes.resize(HeaderSize);
    (E.put(Fields), ...);
    write32le(&E.Bytes[VersionAt], As.Version);
    write64le(&E.Bytes[ChecksumAt],
              xxh3_64bits(StringRef(E.Bytes).drop_front(HeaderSize)));
    return std::move(E.Bytes);
  }

private:
  void put(const std::string &Text) {
    put(Text.size());
    Bytes += Text;
  }
  void put(double Number) { put(bit_cast<uint64_t>(Number)); }
  void put(const std::map<std::string, std::string> &Map) { putList(Map); }
  template <typename T> void put(const std::vector<T> &List) { putList(List); }

  template <typename T> void putList(const T &List) {
    put(List.size());
    for (const auto &Item : List)
      put(Item);
  }

  template <typename T> void put(const T &Value) {
    if constexpr (IsNumber<T>) {
      char Word[8];
      write64le(Word, static_cast<uint64_t>(Value));
      Bytes.append(Word, sizeof(Word));
    } else {
      std::apply([this](const auto &...Each) { (this->put(Each), ...); },
                 fields(Value));
    }
  }

  std::string Bytes;
};

class Decoder {
public:
  template <typename... Ts>
  static Error run(StringRef Bytes, Format As, Ts &&...Fields) {
    if (Bytes.size() < HeaderSize || !Bytes.starts_with(As.Tag))
      return fail(FailureKind::Input, "it is another kind of file");
    Decoder D;
    D.Version = read32le(Bytes.data() + VersionAt);
    if (!D.Version || D.Version > As.Version)
      return fail(FailureKind::Input,
                  "its format is version " + Twine(D.Version) +
                      ", and this nvvmify reads version " + Twine(As.Version));
    D.Rest = Bytes.drop_front(HeaderSize);
    D.IsSound = read64le(Bytes.data() + ChecksumAt) == xxh3_64bits(D.Rest);
    (D.get(Fields), ...);
    if (!D.IsSound || !D.Rest.empty())
      return fail(FailureKind::Input, "it is cut short or damaged");
    return Error::success();
  }

private:
  StringRef take(uint64_t Size) {
    IsSound &= Size <= Rest.size();
    StringRef Taken = Rest.take_front(IsSound ? Size : 0);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }

  uint64_t word() {
    StringRef Word = take(8);
    return IsSound ? read64le(Word.data()) : 0;
  }

  void get(std::string &Text) { Text = take(word()); }
  void get(double &Number) { Number = bit_cast<double>(word()); }

  void get(std::map<std::string, std::string> &Map) {
    std::vector<std::pair<std::string, std::string>> Pairs;
    get(Pairs);
    Map.insert(Pairs.begin(), Pairs.end());
  }

  template <typename T> void get(std::vector<T> &List) {
    for (uint64_t Count = word(); Count && IsSound; --Count)
      get(List.emplace_back());
  }

  template <typename T> void get(Since<T> &Added) {
    if (Version >= Added.Version)
      get(Added.Field);
  }

  template <typename T> void get(T &Value) {
    if constexpr (IsNumber<T>) {
      uint64_t Word = word();
      IsSound &= Word <= static_cast<uint64_t>(greatest(T()));
      Value = IsSound ? static_cast<T>(Word) : T();
    } else {
      std::apply([this](auto &...Each) { (this->get(Each), ...); },
                 fields(Value));
    }
  }

  StringRef Rest;
  uint32_t Version = 0;
  bool IsSound = true;
};
} // namespace

/// For each kernel, the number of blocks and their axis.
using Mergings = std::vector<std::pair<unsigned, unsigned>>;

std::string nvvmify::encode(const Job &J) {
  return Encoder::run(JobFormat, J.What, J.Output, toSettings(J.Opts),
                      J.Inputs);
}

std::string nvvmify::encode(const Artifact &A) {
  Mergings Merged;
  for (const KernelInfo &Kernel : A.Kernels)
    Merged.emplace_back(Kernel.MergedBlocks, Kernel.MergedAxis);
  return Encoder::run(ArtifactFormat, A, A.Linker, Merged);
}

std::string nvvmify::encode(const Failure &F) {
  return Encoder::run(FailureFormat, F.kind(), F.diagnostics(), F.linkerLogs());
}

Expected<Job> nvvmify::decodeJob(StringRef Bytes) {
  Job J;
  std::vector<std::string> Settings;
  if (Error E =
          Decoder::run(Bytes, JobFormat, J.What, J.Output, Settings, J.Inputs))
    return E;
  for (const std::string &Setting : Settings)
    if (Error E = J.Opts.set(Setting))
      return E;
  return Job::create(J.What, J.Output, std::move(J.Opts), std::move(J.Inputs));
}

Expected<Artifact> nvvmify::decodeArtifact(StringRef Bytes) {
  Artifact A;
  Mergings Merged;
  if (Error E =
          Decoder::run(Bytes, ArtifactFormat, A, Since<LinkerLogs>{2, A.Linker},
                       Since<Mergings>{3, Merged}))
    return E;
  for (auto [Kernel, Each] : zip(A.Kernels, Merged))
    std::tie(Kernel.MergedBlocks, Kernel.MergedAxis) = Each;
  return A;
}

Expected<Failure> nvvmify::decodeFailure(StringRef Bytes) {
  FailureKind Kind{};
  std::vector<Diagnostic> Diagnostics;
  LinkerLogs Logs;
  if (Error E = Decoder::run(Bytes, FailureFormat, Kind, Diagnostics,
                             Since<LinkerLogs>{2, Logs}))
    return E;
  return Failure(Kind, std::move(Diagnostics), std::move(Logs));
}
