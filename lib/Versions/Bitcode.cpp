//===- Bitcode.cpp - Newer bitcode, in the records of LLVM 22 -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The records are copied without abbreviations. That moves them, so the tables
// of offsets go, which the reader can do without.
//
//===----------------------------------------------------------------------===//

#include "Support/Files.h"
#include "Versions/Markers.h"
#include "Versions/Versions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Bitstream/BitstreamWriter.h"

#include <map>

using namespace llvm;
using namespace llvm::bitc;
using namespace nvvmify;

namespace {
struct Record {
  unsigned Code = 0;
  SmallVector<uint64_t, 16> Fields;
  StringRef Blob;

  uint64_t operator[](size_t I) const {
    return I < Fields.size() ? Fields[I] : 0;
  }
};

class Translator {
public:
  explicit Translator(ArrayRef<uint8_t> Bytes) : In(Bytes), Out(Buffer) {}

  Expected<std::string> run();

private:
  Error copyBlock(unsigned Block, unsigned Depth);
  Error copyEntries(unsigned Block, unsigned Depth);
  Error translate(unsigned Block, Record &R);
  void write(const Record &R);
  void writeTypes();
  Error translateInstruction(Record &R);
  const Record &type(uint64_t ID) const;

  BitstreamCursor In;
  BitstreamBlockInfo Abbreviations;
  SmallVector<char, 0> Buffer;
  BitstreamWriter Out;

  // A cast of bytes becomes a call. That needs a type of function, and the
  // number of values so far in order to name a callee.
  std::vector<Record> TypeRecords, Types;
  bool HasBytes = false;
  std::map<uint64_t, uint64_t> CastTypes;
  std::vector<uint64_t> BodyTypes;
  size_t Bodies = 0;
  uint64_t Values = 0, ConstantType = 0;
  int64_t FieldsLeft = MaxInputSize;
};
} // namespace

static Error damaged(const Twine &What) { return createStringError(What); }

static Error unknown(const Twine &What, uint64_t Code) {
  return createStringError(make_error_code(std::errc::not_supported),
                           What + " of code " + Twine(Code));
}

/// A record is an ID, an index, and attributes of several encodings.
static Error translateAttributes(Record &R) {
  enum { Flag, Number, Key = 3, KeyAndValue, Untyped, Typed, Range, Ranges };
  constexpr uint64_t DenormalEnvironment = 106, NewestMemoryLayout = 2;
  SmallVector<uint64_t, 16> Kept = {R[0], R[1]};
  for (size_t Begin = 2, End = 0; Begin < R.Fields.size(); Begin = End) {
    uint64_t Encoding = R[Begin], Code = R[Begin + 1];
    End = Begin + 2 + (Encoding == Number || Encoding == Typed);
    auto SkipRange = [&](uint64_t Width) {
      End += Width <= 64 ? 2 : 1 + uint32_t(R[End]) + (R[End] >> 32);
    };
    bool IsKept = true;
    if (Encoding == Key || Encoding == KeyAndValue) {
      End = Begin + 1;
      for (uint64_t Strings = Encoding - Key + 1; Strings;)
        Strings -= !R[End++];
    } else if (Encoding > Ranges) {
      return unknown("a form of attribute", Encoding);
    } else if (Encoding == Range) {
      SkipRange(R[End++]);
    } else if (Encoding == Ranges) {
      uint64_t Count = R[End++], Width = R[End++];
      for (; Count && End < R.Fields.size(); --Count)
        SkipRange(Width);
    }
    if (End > R.Fields.size())
      return damaged("an attribute runs past its record");
    if (Encoding != Key && Encoding != KeyAndValue) {
#define NVVMIFY_NEWER_HINT(Keyword, HintCode) IsKept &= Code != (HintCode);
#include "Versions/Changes.def"
      IsKept &= Code != DenormalEnvironment &&
                !(Code == ATTR_KIND_MEMORY &&
                  R[Begin + 2] >> 56 > NewestMemoryLayout);
      if (IsKept && Code > ATTR_KIND_NO_CREATE_UNDEF_OR_POISON)
        return unknown("an attribute", Code);
      if (Code == DenormalEnvironment)
        for (const auto &[Name, Value] : denormalAttributes(R[Begin + 2])) {
          Kept.push_back(KeyAndValue);
          append_range(Kept, Name.str() + '\0' + Value + '\0');
        }
    }
    if (IsKept)
      Kept.append(R.Fields.begin() + Begin, R.Fields.begin() + End);
  }
  if (Kept.size() == 2)
    append_range(Kept, std::string(1, Key) + DroppedAttribute.str() + '\0');
  R.Fields = std::move(Kept);
  return Error::success();
}

const Record &Translator::type(uint64_t ID) const {
  static const Record None;
  return ID < Types.size() ? Types[ID] : None;
}

void Translator::writeTypes() {
  for (size_t ID : seq(HasBytes ? Types.size() : 0)) {
    const Record &T = Types[ID];
    if (is_contained({TYPE_CODE_INTEGER, TYPE_CODE_OPAQUE_POINTER},
                     (T.Code == TYPE_CODE_VECTOR ? type(T[1]) : T).Code)) {
      CastTypes.emplace(ID, Types.size() + CastTypes.size());
      TypeRecords.push_back({TYPE_CODE_FUNCTION, {/*IsVarArg=*/1, ID}, {}});
    }
  }
  write({TYPE_CODE_NUMENTRY, {Types.size() + CastTypes.size()}, {}});
  for (const Record &R : std::exchange(TypeRecords, {}))
    write(R);
}

Error Translator::translateInstruction(Record &R) {
  // An operand that is defined later has its type after it.
  auto Skip = [&](size_t At) { return At + 1 + (int32_t(R[At]) <= 0); };
  size_t Next = Skip(0);
  bool HasValue = true;
  switch (R.Code) {
  case FUNC_CODE_INST_CAST:
    if (R[Next + 1] == CAST_BITCAST && CastTypes.count(R[Next]) &&
        Next < R.Fields.size()) {
      uint64_t Type = CastTypes[R[Next]];
      R.Code = FUNC_CODE_INST_CALL;
      R.Fields.truncate(Next);
      // The callee is the first global.
      R.Fields.insert(R.Fields.begin(),
                      {0,
                       CastConvention << CALL_CCONV | 1 << CALL_EXPLICIT_TYPE,
                       Type, Values});
    }
    break;
  case FUNC_CODE_INST_ATOMICRMW:
    if (size_t At = Skip(Next); At < R.Fields.size()) {
      constexpr uint64_t Elementwise = 32;
      uint64_t &Operation = R.Fields[At];
#define NVVMIFY_NEWER_ATOMIC(Keyword, Code, Ours, OurCode)                     \
  if ((Operation & ~Elementwise) == (Code))                                    \
    Operation = OurCode;
#include "Versions/Changes.def"
      if (is_contained({RMW_FADD, RMW_FSUB, RMW_FMAX, RMW_FMIN, RMW_FMAXIMUM,
                        RMW_FMINIMUM},
                       Operation - Elementwise))
        Operation -= Elementwise;
      if (Operation > RMW_FMINIMUM)
        return unknown(Operation & Elementwise ? "an elementwise atomicrmw"
                                               : "an atomicrmw",
                       Operation & ~Elementwise);
    }
    break;
  case FUNC_CODE_INST_CALL:
    HasValue =
        type(type(R[2 + (R[1] >> CALL_FMF & 1)])[1]).Code != TYPE_CODE_VOID;
    break;
  case FUNC_CODE_INST_INVOKE:
    HasValue = type(type(R[4])[1]).Code != TYPE_CODE_VOID;
    break;
  default:
    HasValue = R.Code < FUNC_CODE_BLOCKADDR_USERS &&
               !is_contained({FUNC_CODE_DECLAREBLOCKS, FUNC_CODE_DEBUG_LOC,
                              FUNC_CODE_DEBUG_LOC_AGAIN, FUNC_CODE_INST_BR,
                              FUNC_CODE_INST_FENCE, FUNC_CODE_INST_INDIRECTBR,
                              FUNC_CODE_INST_RESUME, FUNC_CODE_INST_RET,
                              FUNC_CODE_INST_STORE, FUNC_CODE_INST_STOREATOMIC,
                              FUNC_CODE_INST_SWITCH, FUNC_CODE_INST_UNREACHABLE,
                              FUNC_CODE_OPERAND_BUNDLE},
                             R.Code);
  }
  Values += HasValue;
  return Error::success();
}

/// Leaves a code of zero in a record that is not to be written.
Error Translator::translate(unsigned Block, Record &R) {
#define NVVMIFY_LAST_RECORD(In, Last, What)                                    \
  if (Block == (In) && R.Code > (Last))                                        \
    return unknown(What, R.Code);
#define NVVMIFY_NEWER_RECORD(In, Newer, Ours)                                  \
  if (Block == (In) && R.Code == (Newer)) {                                    \
    R.Code = Ours;                                                             \
    HasBytes = true;                                                           \
  }
#define NVVMIFY_DEBUG_FIELDS(Node, Count)                                      \
  if (Block == METADATA_BLOCK_ID && R.Code == (Node))                          \
    R.Fields.truncate(std::min<size_t>(R.Fields.size(), Count));
#include "Versions/Changes.def"
  switch (Block) {
  case PARAMATTR_GROUP_BLOCK_ID:
    return translateAttributes(R);
  case TYPE_BLOCK_ID_NEW:
    if (R.Code != TYPE_CODE_NUMENTRY)
      TypeRecords.push_back(R);
    if (R.Code != TYPE_CODE_NUMENTRY && R.Code != TYPE_CODE_STRUCT_NAME)
      Types.push_back(R);
    R.Code = 0;
    break;
  case MODULE_BLOCK_ID:
    Values += is_contained({MODULE_CODE_ALIAS, MODULE_CODE_FUNCTION,
                            MODULE_CODE_GLOBALVAR, MODULE_CODE_IFUNC},
                           R.Code);
    if (R.Code == MODULE_CODE_FUNCTION && !R[4])
      BodyTypes.push_back(R[2]);
    if (R.Code == MODULE_CODE_VSTOFFSET)
      R.Code = 0;
    break;
  case CONSTANTS_BLOCK_ID:
    if (R.Code == CST_CODE_SETTYPE)
      ConstantType = R[0];
    else
      ++Values;
    if (R.Code == CST_CODE_CE_CAST && R[0] == CAST_BITCAST) {
      bool From = type(R[1]).Code == TYPE_CODE_OPAQUE_POINTER,
           To = type(ConstantType).Code == TYPE_CODE_OPAQUE_POINTER;
      if (From != To && !R.Fields.empty())
        R.Fields[0] = To ? CAST_INTTOPTR : CAST_PTRTOINT;
    }
    break;
  case METADATA_BLOCK_ID:
    if (R.Code == METADATA_INDEX || R.Code == METADATA_INDEX_OFFSET)
      R.Code = 0;
    break;
  case FUNCTION_BLOCK_ID:
    return translateInstruction(R);
  default:
    break;
  }
  return Error::success();
}

void Translator::write(const Record &R) {
  if (!R.Blob.data())
    return Out.EmitRecord(R.Code, R.Fields);
  auto Form = std::make_shared<BitCodeAbbrev>();
  Form->Add(BitCodeAbbrevOp(R.Code));
  for (uint64_t Field : R.Fields)
    Form->Add(BitCodeAbbrevOp(Field));
  Form->Add(BitCodeAbbrevOp(BitCodeAbbrevOp::Blob));
  SmallVector<uint64_t> All = {R.Code};
  All.append(R.Fields);
  Out.EmitRecordWithBlob(Out.EmitAbbrev(std::move(Form)), All, R.Blob);
}

static constexpr unsigned AbbreviationBits = 4;

Error Translator::copyEntries(unsigned Block, unsigned Depth) {
  unsigned FreeAbbreviations =
      (1 << AbbreviationBits) - FIRST_APPLICATION_ABBREV;
  for (;;) {
    Expected<BitstreamEntry> Entry = In.advance();
    if (!Entry)
      return Entry.takeError();
    if (Entry->Kind == BitstreamEntry::EndBlock)
      return Error::success();
    if (Entry->Kind == BitstreamEntry::Error)
      return damaged("a block has no end");
    if (Entry->Kind == BitstreamEntry::SubBlock) {
      if (Error E = copyBlock(Entry->ID, Depth + 1))
        return E;
      continue;
    }
    Record R;
    if (Error E = In.readRecord(Entry->ID, R.Fields, &R.Blob).moveInto(R.Code))
      return E;
    // Abbreviations can make few bits stand for many.
    if ((FieldsLeft -= R.Fields.size() + 1) < 0 ||
        (R.Blob.data() && (!FreeAbbreviations-- || Block == TYPE_BLOCK_ID_NEW)))
      return damaged("it has too many records");
    if (Error E = translate(Block, R))
      return E;
    if (R.Code)
      write(R);
  }
}

Error Translator::copyBlock(unsigned Block, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (Depth > MaxDepth)
    return damaged("its blocks nest too deep");
  if (Block == BLOCKINFO_BLOCK_ID) {
    auto Read = In.ReadBlockInfoBlock();
    if (!Read || !*Read)
      return Read ? damaged("a block has no end") : Read.takeError();
    Abbreviations = std::move(**Read);
    return Error::success();
  }
  if (Block > SYNC_SCOPE_NAMES_BLOCK_ID)
    return unknown("a block", Block);
  if ((Block == VALUE_SYMTAB_BLOCK_ID && Depth == 1) ||
      is_contained({USELIST_BLOCK_ID, SYMTAB_BLOCK_ID,
                    GLOBALVAL_SUMMARY_BLOCK_ID,
                    FULL_LTO_GLOBALVAL_SUMMARY_BLOCK_ID},
                   Block))
    return In.SkipBlock();
  if (Error E = In.EnterSubBlock(Block))
    return E;

  uint64_t Outside = Values;
  if (Block == FUNCTION_BLOCK_ID && Bodies < BodyTypes.size())
    Values += std::max<size_t>(type(BodyTypes[Bodies++]).Fields.size(), 2) - 2;
  Out.EnterSubblock(Block, AbbreviationBits);
  Error Result = copyEntries(Block, Depth);
  if (Block == TYPE_BLOCK_ID_NEW)
    writeTypes();
  Out.ExitBlock();
  if (Block == FUNCTION_BLOCK_ID)
    Values = Outside;
  return Result;
}

Expected<std::string> Translator::run() {
  In.setBlockInfo(&Abbreviations);
  Expected<SimpleBitstreamCursor::word_t> Magic = In.Read(32);
  if (!Magic)
    return Magic.takeError();
  Out.Emit(*Magic, 32);
  // As LLVM does, allow for the padding of an archive or a section.
  while (In.getCurrentByteNo() + 8 < In.getBitcodeBytes().size()) {
    Expected<BitstreamEntry> Entry = In.advance();
    if (!Entry)
      return Entry.takeError();
    if (Entry->Kind != BitstreamEntry::SubBlock)
      return damaged("there is something between its blocks");
    if (Error E = copyBlock(Entry->ID, 0))
      return E;
  }
  return std::string(Buffer.begin(), Buffer.end());
}

Expected<std::string> nvvmify::translateBitcode(StringRef Bitcode) {
  const unsigned char *Begin = Bitcode.bytes_begin(),
                      *End = Bitcode.bytes_end();
  if (Bitcode.size() >= BWH_HeaderSize && isBitcodeWrapper(Begin, End) &&
      SkipBitcodeWrapperHeader(Begin, End, /*VerifyBufferSize=*/true))
    return damaged("its wrapper is wrong");
  return Translator(ArrayRef(Begin, End)).run();
}
