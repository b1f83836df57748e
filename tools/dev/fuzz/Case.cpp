//===- Case.cpp - Modules whose kernels can be run and compared -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Case.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

#include <numeric>
#include <random>

using namespace llvm;
using namespace fuzz;

/// The rest of the line that starts with \p Tag.
static std::optional<StringRef> findComment(StringRef Text, StringRef Tag) {
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front(Tag))
      return Line.trim();
  return std::nullopt;
}

Expected<Case> fuzz::parseCase(MemoryBufferRef Buffer, LLVMContext &C) {
  Case Result;
  std::string Problem;
  raw_string_ostream OS(Problem);
  SMDiagnostic Diagnostic;
  Result.M = parseIR(Buffer, Diagnostic, C);
  if (!Result.M)
    Diagnostic.print(nullptr, OS, /*ShowColors=*/false);
  if (!Result.M || verifyModule(*Result.M, &OS))
    return createStringError("invalid module: " + StringRef(Problem).trim());

  for (auto [Tag, Size] : {std::pair("; BLOCKS:", &Result.Grid.Blocks),
                           {"; THREADS:", &Result.Grid.Threads}})
    if (auto Line = findComment(Buffer.getBuffer(), Tag))
      if (!to_integer(*Line, *Size) || !*Size)
        return createStringError("BLOCKS and THREADS take a positive number");
  if (auto Line = findComment(Buffer.getBuffer(), "; EXPECT:")) {
    Words &Expected = Result.Expected.emplace();
    for (StringRef Word : split(*Line, ' '))
      if (!to_integer(Word, Expected.emplace_back(), 16))
        return createStringError("EXPECT takes hexadecimal words");
    Expected.resize(OutWords);
  }
  return Result;
}

Expected<Case> fuzz::readCase(StringRef Path, LLVMContext &C) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return parseCase(**Buffer, C);
}

raw_ostream &fuzz::operator<<(raw_ostream &OS, const Case &C) {
  OS << "; BLOCKS: " << C.Grid.Blocks << "\n; THREADS: " << C.Grid.Threads
     << '\n';
  if (C.Expected)
    OS << "; EXPECT: " << formatWords(*C.Expected) << '\n';
  return OS << *C.M;
}

std::vector<Function *> fuzz::kernelsOf(Module &M) {
  std::vector<Function *> Kernels;
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::PTX_Kernel && !F.isDeclaration())
      Kernels.push_back(&F);
  return Kernels;
}

Words fuzz::inputWords(unsigned Round) {
  Words In(InWords);
  if (Round == 0)
    std::iota(In.begin(), In.end(), 1);
  else
    std::generate(In.begin(), In.end(), std::mt19937(Round));
  return In;
}

std::string fuzz::formatWords(ArrayRef<uint32_t> Result) {
  while (Result.size() > 1 && Result.back() == 0)
    Result = Result.drop_back();
  auto Hex = [](uint32_t Word) { return utohexstr(Word, true, /*Width=*/8); };
  return join(map_range(Result, Hex), " ");
}
