//===- RustLinker.cpp - rustc's linker for nvptx64-nvidia-cuda ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For this target, rustc's objects and libraries hold bitcode. It calls its
// linker so:
//
//   --export-symbol k crate.o libdep.rlib --target-cpu sm_90 -o crate.ptx -O3
//
// That becomes a run of the command beside this program:
//
//   nvvmify compile crate.o libdep.rlib - --whole-program --arch=sm_90 ...
//
// Standard input is a module that lists the exports in @llvm.used. That draws
// them out of the libraries, and leaves all else internal.
//
//===----------------------------------------------------------------------===//

#include "Support/Errors.h"
#include "Support/Files.h"
#include "Support/OwnFile.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace nvvmify;

static constexpr StringLiteral Usage =
    "nvvmify-rust-linker is for rustc to call:\n"
    "\n"
    "  rustc --target nvptx64-nvidia-cuda -C linker=nvvmify-rust-linker \\\n"
    "    -C target-cpu=sm_90 --crate-type cdylib kernels.rs\n"
    "\n"
    "-C link-arg passes on an option of 'nvvmify compile', such as "
    "--emit=cubin.\n";

namespace {
struct Link {
  SetVector<StringRef> Exports;
  StringRef CPU;
  /// For `nvvmify compile`.
  std::vector<std::string> Words = {"--whole-program"};
};
} // namespace

static Expected<Link> parse(ArrayRef<const char *> Given) {
  Link L;
  while (!Given.empty()) {
    StringRef Word = Given.consume_front();
    if (is_contained({"--bitcode", "--rlib", "--fallback-arch"}, Word))
      return fail(FailureKind::Usage,
                  "this rustc uses the linker flavor 'ptx', which doesn't tell "
                  "what a crate exports",
                  "use Rust 1.95 or later, or give rustc -Zunstable-options "
                  "-Clinker-flavor=llbc");
    if (is_contained({"--export-symbol", "--target", "--target-cpu",
                      "--target-feature", "-L"},
                     Word)) {
      if (Given.empty())
        return fail(FailureKind::Usage, quote(Word) + " needs a value");
      StringRef Value = Given.consume_front();
      if (Word == "--export-symbol")
        L.Exports.insert(Value);
      else if (Word == "--target-cpu")
        L.CPU = Value;
      else if (Word == "--target" && Value != "nvptx64-nvidia-cuda")
        return fail(FailureKind::Usage,
                    "can't link for the target " + quote(Value),
                    "set this linker for nvptx64-nvidia-cuda only");
    } else if (Word == "-Os" || Word == "-Oz") {
      L.Words.emplace_back("-O3");
    } else if (Word != "--debug" && !Word.starts_with("--target-feature=")) {
      // rustc says --debug in release builds too. Line tables stay anyway.
      L.Words.push_back(Word.str());
    }
  }
  // The target's default is older than any toolkit's. PTX for sm_75 runs on all
  // that CUDA 13 does.
  if (none_of(L.Words, [](StringRef W) { return W.starts_with("--arch"); }))
    L.Words.push_back("--arch=" + (L.CPU.empty() || L.CPU == "sm_30"
                                       ? "sm_75"
                                       : L.CPU.str()));
  return L;
}

static std::string moduleListing(ArrayRef<StringRef> Exports) {
  std::string Text, List;
  raw_string_ostream OS(Text);
  ListSeparator Comma;
  for (StringRef Name : Exports) {
    std::string Global;
    raw_string_ostream Spelled(Global);
    printEscapedString(Name, Spelled << "@\"");
    OS << Global << "\" = external global i8\n";
    List += StringRef(Comma).str() + "ptr " + Global + '"';
  }
  OS << "@llvm.used = appending global [" << Exports.size() << " x ptr] ["
     << List << "], section \"llvm.metadata\"\n";
  return Text;
}

static bool setStandardInput(StringRef Text) {
  int File = memfd_create("exports", MFD_CLOEXEC);
  return File >= 0 && !writeAll(File, Text) && !lseek(File, 0, SEEK_SET) &&
         dup2(File, STDIN_FILENO) >= 0;
}

/// Returns only if that fails.
static Error run(SmallVector<const char *> Given) {
  // rustc writes a long command line to a file, a word to a line.
  BumpPtrAllocator Memory;
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Given))
    return E;
  Expected<Link> L = parse(Given);
  if (!L)
    return L.takeError();

  std::string Command = ownFolder() + "/nvvmify";
  std::vector<const char *> Words = {Command.c_str(), "compile"};
  for (const std::string &Word : L->Words)
    Words.push_back(Word.c_str());
  if (!L->Exports.empty()) {
    if (!setStandardInput(moduleListing(L->Exports.getArrayRef())))
      return fail(FailureKind::Internal,
                  "can't pass on the exports: " + sys::StrError());
    Words.push_back("-");
  }
  Words.push_back(nullptr);
  execv(Command.c_str(), const_cast<char *const *>(Words.data()));
  return fail(
      FailureKind::Toolkit,
      "can't run " + quote(Command) + ": " + sys::StrError(),
      "keep nvvmify-rust-linker in the folder that it was installed to");
}

int main(int Count, char **Values) {
  SmallVector<const char *> Given(Values + 1, Values + Count);
  if (Given.empty() || is_contained({"-h", "--help"}, StringRef(Given[0]))) {
    (Given.empty() ? errs() : outs()) << Usage;
    return Given.empty() ? 2 : 0;
  }
  Failure F = Failure::take(run(std::move(Given)));
  errs() << F.message() << '\n';
  return F.kind() == FailureKind::Usage ? 2 : 1;
}
