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

static constexpr StringLiteral JobTag = "NVVMIFYJ", ArtifactTag = "NVVMIFYA",
                               FailureTag = "NVVMIFYF";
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
  else if constexpr (std::is_same_v<Record, Artifact>)
    return std::tie(R.Kind, R.Data, R.Kernels, R.Renames, R.Diagnostics, R.Log,
                    R.Stats, R.Times);
  else
    return std::tie(R.first, R.second);
}

// The greatest value of each kind of number.
static Action greatest(Action) { return Action::Verify; }
static FailureKind greatest(FailureKind) { return FailureKind::Internal; }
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
  static std::string run(StringRef Tag, const Ts &...Fields) {
    Encoder E;
    E.Bytes = Tag;
    E.Bytes.resize(HeaderSize);
    (E.put(Fields), ...);
    write32le(&E.Bytes[VersionAt], FormatVersion);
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
  static Error run(StringRef Bytes, StringRef Tag, Ts &...Fields) {
    if (Bytes.size() < HeaderSize || !Bytes.starts_with(Tag))
      return fail(FailureKind::Input, "it is another kind of file");
    if (uint32_t Version = read32le(Bytes.data() + VersionAt);
        Version != FormatVersion)
      return fail(FailureKind::Input, "its format is version " +
                                          Twine(Version) +
                                          ", and this nvvmify reads version " +
                                          Twine(FormatVersion));
    Decoder D;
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
  bool IsSound = true;
};
} // namespace

std::string nvvmify::encode(const Job &J) {
  return Encoder::run(JobTag, J.What, J.Output, toSettings(J.Opts), J.Inputs);
}

std::string nvvmify::encode(const Artifact &A) {
  return Encoder::run(ArtifactTag, A);
}

std::string nvvmify::encode(const Failure &F) {
  return Encoder::run(FailureTag, F.kind(), F.diagnostics());
}

Expected<Job> nvvmify::decodeJob(StringRef Bytes) {
  Job J;
  std::vector<std::string> Settings;
  if (Error E =
          Decoder::run(Bytes, JobTag, J.What, J.Output, Settings, J.Inputs))
    return E;
  for (const std::string &Setting : Settings)
    if (Error E = J.Opts.set(Setting))
      return E;
  return Job::create(J.What, J.Output, std::move(J.Opts), std::move(J.Inputs));
}

Expected<Artifact> nvvmify::decodeArtifact(StringRef Bytes) {
  Artifact A;
  if (Error E = Decoder::run(Bytes, ArtifactTag, A))
    return E;
  return A;
}

Expected<Failure> nvvmify::decodeFailure(StringRef Bytes) {
  FailureKind Kind{};
  std::vector<Diagnostic> Diagnostics;
  if (Error E = Decoder::run(Bytes, FailureTag, Kind, Diagnostics))
    return E;
  return Failure(Kind, std::move(Diagnostics));
}
