//===- Data.cpp - The values and buffers of a launch ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run/Data.h"
#include "Errors.h"
#include "Run/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace nvvmify;
using namespace nvvmify::tool;

static Error fileError(StringRef Path, const Twine &Message) {
  return failure(FailureKind::Input, Message, /*Hint=*/"", Path);
}

/// Gives \p Spec the type and the shape of its file, and the data as pattern.
static Error readFile(BufferSpec &Spec) {
  auto File = MemoryBuffer::getFile(Spec.File);
  if (!File && !StringRef(Spec.File).ends_with_insensitive(".npy"))
    return usageError("this is no typed value, buffer or readable file",
                      "give a scalar as i32=5, a buffer as f32:1024, or a "
                      ".npy file; 'nvvmify run --help' has more");
  if (!File)
    return fileError(Spec.File, "can't read it: " + File.getError().message());
  Expected<HostArray> Array = parseNpy((*File)->getBuffer());
  if (!Array)
    return fileError(Spec.File, toString(Array.takeError()));
  Spec.Type = Array->Type;
  Spec.Shape = std::move(Array->Shape);
  Spec.Pattern = std::move(Array->Data);
  return Error::success();
}

Error RunData::addArray(std::string Label, BufferSpec Spec,
                        std::optional<size_t> Argument) {
  for (const Array &Other : Arrays)
    if (!Spec.SavePath.empty() && Spec.SavePath == Other.Spec.SavePath)
      return usageError(Other.Label + " is saved to that file too");
  if (!Spec.File.empty())
    if (Error E = readFile(Spec))
      return E;
  Arrays.push_back({std::move(Label), std::move(Spec), Argument, std::nullopt});
  return Error::success();
}

Error RunData::addArgument(StringRef Text) {
  size_t Index = Arguments.size();
  RunArgument &Arg = Arguments.emplace_back();
  if (Error E = parseRunArgument(Text).moveInto(Arg))
    return E;
  for (const BufferSpec &Spec : Arg.Buffers) {
    std::string Label = "arg" + utostr(Index);
    if (Arg.Kind == ParameterKind::Aggregate)
      Label += "+" + utostr(Spec.Offset);
    if (Error E = addArray(Label, Spec, Index))
      return E;
  }
  return Error::success();
}

Error RunData::addGlobal(StringRef Text) {
  auto [Name, Value] = Text.split('=');
  if (Name.empty() || Value.empty())
    return usageError("this is not NAME=BUFFER",
                      "give one such as count=i32::print");
  Expected<BufferSpec> Spec = parseBufferSpec(Value);
  if (!Spec)
    return Spec.takeError();
  if (Spec->Managed || Spec->AsInteger)
    return usageError("a global takes only :print and :save");
  return addArray(Name.str(), std::move(*Spec), std::nullopt);
}

/// Says which argument an error is about.
static Error locate(Error E, const Twine &Place, StringRef Text) {
  if (!E)
    return E;
  Failure F = Failure::take(std::move(E));
  std::vector<Diagnostic> Diagnostics = F.diagnostics();
  for (Diagnostic &D : Diagnostics)
    if (D.Module.empty())
      D.Message = (Place + " '" + Text + "': " + D.Message).str();
  return make_error<Failure>(F.kind(), std::move(Diagnostics));
}

Expected<RunData> RunData::read(ArrayRef<StringRef> Arguments,
                                ArrayRef<StringRef> Globals) {
  RunData Data;
  Error Problems = Error::success();
  for (auto [Index, Text] : enumerate(Arguments))
    Problems = joinErrors(
        std::move(Problems),
        locate(Data.addArgument(Text), "argument " + Twine(Index), Text));
  for (StringRef Text : Globals)
    Problems = joinErrors(std::move(Problems),
                          locate(Data.addGlobal(Text), "global", Text));
  if (Problems)
    return Problems;
  return Data;
}

std::vector<KernelArg> RunData::arguments() const {
  std::vector<KernelArg> Args;
  for (const RunArgument &Arg : Arguments)
    Args.emplace_back(Arg.Bytes.data(), Arg.Bytes.size(), Arg.Kind);
  return Args;
}

/// What to give \p Param in place of \p Arg, which has the right size.
static std::optional<StringRef> findSlip(const RunArgument &Arg,
                                         const Parameter &Param) {
  if (Param.Kind == ParameterKind::Aggregate)
    return std::nullopt;
  if (Param.Kind == ParameterKind::Pointer)
    return Arg.Kind == ParameterKind::Pointer
               ? std::nullopt
               : std::optional<StringRef>("a buffer such as f32:1024, or null");
  if (Arg.Kind == ParameterKind::Pointer)
    return "a number, or a buffer with the suffix :address";
  if (Arg.Kind == ParameterKind::Aggregate)
    return "a single number";
  if (Param.Type == "half" && Arg.Scalar->Kind != ElementType::Float)
    return "f16=VALUE";
  if (Param.Type == "bfloat" && Arg.Scalar->Kind != ElementType::BFloat)
    return "bf16=VALUE";
  if (Param.Type == "i1" && Arg.Scalar->Kind != ElementType::Bool)
    return "i1=0 or i1=1";
  return std::nullopt;
}

Error RunData::check(const KernelInfo &Signature) const {
  if (Error E = checkArguments(Signature, arguments()))
    return E;
  for (auto [Index, Arg, Param] : enumerate(Arguments, Signature.Parameters))
    if (std::optional<StringRef> Wanted = findSlip(Arg, Param))
      return usageError("kernel '" + Signature.Name + "' takes " + Param.Type +
                            " as argument " + Twine(Index),
                        "give " + *Wanted);
  return Error::success();
}

/// The part of the global \p Name that \p Spec describes.
static Expected<Buffer> findGlobal(const LoadedModule &Code, StringRef Name,
                                   BufferSpec &Spec) {
  Expected<Buffer> Variable = Code.global(Name);
  if (!Variable)
    return Variable.takeError();
  if (!Spec.Shape)
    Spec.Shape.emplace(1, divideCeil(Variable->size(), Spec.Type.Size));
  uint64_t Size = *arraySize(Spec.Type, *Spec.Shape);
  if (Size > Variable->size())
    return usageError("global '" + Name + "' has " + Twine(Variable->size()) +
                      " bytes, not " + Twine(Size));
  return Variable->slice(0, Size);
}

static Expected<Buffer> allocate(const BufferSpec &Spec) {
  uint64_t Size = *arraySize(Spec.Type, *Spec.Shape);
  Expected<Buffer> New =
      Spec.Managed ? Buffer::allocateManaged(Size) : Buffer::allocate(Size);
  if (New && Spec.Pattern.empty())
    if (Error E = New->fill(0))
      return E;
  return New;
}

Error RunData::upload(const LoadedModule &Code) {
  for (Array &A : Arrays) {
    if (Error E =
            (A.Argument ? allocate(A.Spec) : findGlobal(Code, A.Label, A.Spec))
                .moveInto(A.Memory))
      return E;
    if (A.Argument)
      support::endian::write64le(&Arguments[*A.Argument].Bytes[A.Spec.Offset],
                                 A.Memory->handle());
    if (A.Spec.Pattern.empty())
      continue;
    std::string Contents = A.Spec.expandPattern(A.Memory->size());
    if (Error E = A.Memory->write(Contents.data(), Contents.size()))
      return E;
  }
  return Error::success();
}

static void print(StringRef Label, const HostArray &Array) {
  outs() << Label << " =";
  for (size_t I = 0; I != Array.Data.size(); I += Array.Type.Size)
    outs() << ' '
           << Array.Type.format(
                  StringRef(Array.Data).substr(I, Array.Type.Size));
  outs() << '\n';
}

Error RunData::download() const {
  // One file that can't be written is no reason to lose the other results.
  Error Problems = Error::success();
  for (const Array &A : Arrays) {
    if (!A.Spec.Print && A.Spec.SavePath.empty())
      continue;
    HostArray Result{A.Spec.Type, *A.Spec.Shape,
                     std::string(A.Memory->size(), '\0')};
    if (Error E = A.Memory->read(Result.Data.data(), Result.Data.size()))
      return joinErrors(std::move(Problems), std::move(E));
    if (A.Spec.Print)
      print(A.Label, Result);
    if (A.Spec.SavePath.empty())
      continue;
    Artifact File;
    File.Data = writeNpy(Result);
    Problems = joinErrors(std::move(Problems), File.save(A.Spec.SavePath));
  }
  return Problems;
}
