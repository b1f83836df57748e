//===- Symbols.cpp - Names in the output ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A name that PTX can't spell becomes "_$" followed by the name, with each byte
// that is not a letter, a digit or "_" written as "$" and two hex digits. So
// "pkg.count" becomes "_$pkg$2Ecount".
//
//===----------------------------------------------------------------------===//

#include "Support/Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace nvvmify;

static constexpr StringLiteral EscapePrefix = "_$";

/// Whether ptxas, or the PTX that libNVVM prints, has its own use for \p Name.
static bool isReserved(StringRef Name) {
  if (is_contained({"_", "$", "A7", "WARP_SZ", "function_name", "inlined_at",
                    "generic", "temp_param_reg"},
                   Name))
    return true;
  // The linker's tables of functions and data.
  if (StringRef Rest = Name;
      (Rest.consume_front("__UFT") || Rest.consume_front("__UDT")) &&
      is_contained({"", "_CANONICAL", "_END", "_OFFSET"}, Rest))
    return true;
  StringRef Stem = Name.rtrim("0123456789");
  return Stem.size() != Name.size() &&
         (Stem.ends_with("_param_") || Stem.starts_with("$L__") ||
          is_contained(
              {"param", "retval", "func_retval", "prototype_", "__local_depot"},
              Stem));
}

static bool isPlain(char C) { return isAlnum(C) || C == '_'; }

std::string nvvmify::ptxName(StringRef Name) {
  if (!Name.empty() && !isDigit(Name.front()) && !isReserved(Name) &&
      all_of(Name, [](char C) { return isPlain(C) || C == '$'; }))
    return Name.str();
  std::string Symbol(EscapePrefix);
  for (char C : Name)
    Symbol += isPlain(C) ? std::string(1, C) : "$" + toHex(StringRef(&C, 1));
  // The suffix keeps this from looking like a kernel's parameter in turn.
  return isReserved(Symbol) ? Symbol + "$" : Symbol;
}

std::string nvvmify::sourceName(StringRef Symbol) {
  StringRef Rest = Symbol;
  if (!Rest.consume_front(EscapePrefix))
    return Symbol.str();
  std::string Name;
  for (Rest.consume_back("$"); !Rest.empty();) {
    bool IsEscape = Rest.size() >= 3 && Rest[0] == '$' && isHexDigit(Rest[1]) &&
                    isHexDigit(Rest[2]);
    Name += IsEscape ? fromHex(Rest.substr(1, 2)) : Rest.take_front().str();
    Rest = Rest.drop_front(IsEscape ? 3 : 1);
  }
  return ptxName(Name) == Symbol ? Name : Symbol.str();
}

std::string nvvmify::displayName(StringRef Symbol) {
  // The demangler recurses, so a huge name could exhaust the stack.
  std::string Name = sourceName(Symbol);
  return Name.size() <= 4096 ? demangle(Name) : Name;
}
