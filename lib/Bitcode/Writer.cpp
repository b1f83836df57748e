//===- Writer.cpp - The LLVM 7 bitcode writer -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The stream is the least that libNVVM reads: unabbreviated records, all
// constants and metadata at module level, and a string table. It has no symbol
// table, no index and no names for local values.
//
// Bitcode defines types, constants and metadata ahead of their uses, and it is
// encoding the uses that finds them. So everything is encoded twice: once to
// fill the tables, and once, with final numbers, into the stream.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/Writer.h"
#include "Bitcode/FunctionEncoder.h"
#include "Support/Errors.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvvmify;

static uint64_t encodeLinkage(GlobalValue::LinkageTypes Linkage) {
  switch (Linkage) {
  case GlobalValue::ExternalLinkage:
  // PTX has no weak references. The link fails if the symbol is missing.
  case GlobalValue::ExternalWeakLinkage:
    return 0;
  case GlobalValue::AppendingLinkage:
    return 2;
  case GlobalValue::InternalLinkage:
  case GlobalValue::PrivateLinkage:
    return 3;
  case GlobalValue::CommonLinkage:
    return 8;
  case GlobalValue::AvailableExternallyLinkage:
    return 12;
  case GlobalValue::WeakAnyLinkage:
    return 16;
  case GlobalValue::WeakODRLinkage:
    return 17;
  case GlobalValue::LinkOnceAnyLinkage:
    return 18;
  case GlobalValue::LinkOnceODRLinkage:
    return 19;
  }
  llvm_unreachable("unknown linkage");
}

static Record textRecord(unsigned Code, StringRef Text) {
  return {Code, to_vector_of<uint64_t, 6>(Text.bytes())};
}

namespace {
class ModuleWriter {
public:
  ModuleWriter(const Module &M, Errata Workarounds,
               SmallVectorImpl<char> &Buffer)
      : M(M), Tables(M, Workarounds), Stream(Buffer) {}

  Error write();

private:
  std::vector<Record> globals();
  std::vector<Record> namedMetadata();
  std::vector<Record> metadataKinds() const;
  void writeRecords(ArrayRef<Record> Records);
  void writeBlock(unsigned ID, ArrayRef<Record> Records);
  void writeFunction(const Function &F, const FunctionRecords &Body);
  void writeStringTable();

  /// The width of abbreviation numbers: the four built in, and one of ours.
  static constexpr unsigned CodeWidth = 3;

  const Module &M;
  ModuleTables Tables;
  BitstreamWriter Stream;
  std::string StringTable;
};
} // namespace

/// The records of the module block itself.
std::vector<Record> ModuleWriter::globals() {
  std::vector<Record> Records = {
      textRecord(bitc::MODULE_CODE_TRIPLE, M.getTargetTriple().str()),
      textRecord(bitc::MODULE_CODE_DATALAYOUT, M.getDataLayoutStr()),
      // The one section that means something: it hides a global from PTX.
      textRecord(bitc::MODULE_CODE_SECTIONNAME, "llvm.metadata")};
  if (!M.getModuleInlineAsm().empty())
    Records.push_back(
        textRecord(bitc::MODULE_CODE_ASM, M.getModuleInlineAsm()));

  auto Add = [&](unsigned Code, StringRef Name,
                 std::initializer_list<uint64_t> Fields) {
    Records.push_back({Code, {StringTable.size(), Name.size()}});
    Records.back().Operands.append(Fields);
    StringTable += Name;
  };
  for (const GlobalVariable &GV : M.globals()) {
    constexpr uint64_t ExplicitType = 2;
    Add(bitc::MODULE_CODE_GLOBALVAR, GV.getName(),
        {Tables.Types.id(GV.getValueType()),
         uint64_t{GV.isConstant()} | ExplicitType | GV.getAddressSpace() << 2,
         GV.hasInitializer() ? Tables.Values.id(GV.getInitializer()) + 1 : 0,
         encodeLinkage(GV.getLinkage()), encode(GV.getAlign()),
         GV.getSection() == "llvm.metadata", /*Visibility=*/0,
         /*ThreadLocal=*/0, GV.hasGlobalUnnamedAddr(),
         GV.isExternallyInitialized()});
  }
  for (const auto &[Legacy, F, ID] : Tables.Values.functions()) {
    bool IsOrdinary = F && !F->isIntrinsic();
    Add(bitc::MODULE_CODE_FUNCTION, Legacy.Name,
        {Tables.Types.id(Legacy.Type), CallingConv::C, !F || F->isDeclaration(),
         F ? encodeLinkage(F->getLinkage()) : 0,
         IsOrdinary ? Tables.Attributes.id(F->getAttributes()) : 0,
         /*Alignment=*/0, /*Section=*/0, /*Visibility=*/0, /*GC=*/0,
         F && F->hasGlobalUnnamedAddr()});
  }
  return Records;
}

/// The records that end the metadata block.
std::vector<Record> ModuleWriter::namedMetadata() {
  std::vector<Record> Records;
  auto Add = [&](StringRef Name, const auto &Nodes) {
    if (Nodes.empty())
      return;
    Records.push_back(textRecord(bitc::METADATA_NAME, Name));
    Records.push_back({bitc::METADATA_NAMED_NODE, {}});
    for (const MDNode *Node : Nodes)
      Records.back().Operands.push_back(Tables.Metadata.id(Node));
  };
  Add("nvvm.annotations", annotations(M));
  for (StringRef Name : {"nvvmir.version", "llvm.dbg.cu", "llvm.module.flags"})
    if (const NamedMDNode *Named = M.getNamedMetadata(Name))
      Add(Name, Named->operands());

  for (const GlobalVariable &GV : M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    GV.getDebugInfo(Descriptions);
    for (const DIGlobalVariableExpression *Node : Descriptions)
      Records.push_back({bitc::METADATA_GLOBAL_DECL_ATTACHMENT,
                         {Tables.Values.natural(&GV).ID, LLVMContext::MD_dbg,
                          Tables.Metadata.id(Node)}});
  }
  return Records;
}

std::vector<Record> ModuleWriter::metadataKinds() const {
  SmallVector<StringRef, 64> Names;
  M.getMDKindNames(Names);
  std::vector<Record> Records;
  for (unsigned Kind : Tables.MetadataKinds) {
    Records.push_back({bitc::METADATA_KIND, {Kind}});
    append_range(Records.back().Operands, Names[Kind].bytes());
  }
  return Records;
}

void ModuleWriter::writeRecords(ArrayRef<Record> Records) {
  for (const Record &R : Records)
    Stream.EmitRecord(R.Code, R.Operands);
}

void ModuleWriter::writeBlock(unsigned ID, ArrayRef<Record> Records) {
  if (Records.empty())
    return;
  Stream.EnterSubblock(ID, CodeWidth);
  writeRecords(Records);
  Stream.ExitBlock();
}

void ModuleWriter::writeFunction(const Function &F,
                                 const FunctionRecords &Body) {
  Stream.EnterSubblock(bitc::FUNCTION_BLOCK_ID, CodeWidth);
  writeRecords(Record{bitc::FUNC_CODE_DECLAREBLOCKS, {F.size()}});
  writeBlock(bitc::METADATA_BLOCK_ID, Body.LocalMetadata);
  writeRecords(Body.Instructions);
  writeBlock(bitc::METADATA_ATTACHMENT_ID, Body.Attachments);
  Stream.ExitBlock();
}

void ModuleWriter::writeStringTable() {
  Stream.EnterSubblock(bitc::STRTAB_BLOCK_ID, CodeWidth);
  auto Blob = std::make_shared<BitCodeAbbrev>();
  Blob->Add(BitCodeAbbrevOp(bitc::STRTAB_BLOB));
  Blob->Add(BitCodeAbbrevOp(BitCodeAbbrevOp::Blob));
  Stream.EmitRecordWithBlob(Stream.EmitAbbrev(std::move(Blob)),
                            ArrayRef<uint64_t>{bitc::STRTAB_BLOB}, StringTable);
  Stream.ExitBlock();
}

static Error unwritable(const Twine &What) {
  return fail(FailureKind::Internal,
              "the checker let through " + What + ", which LLVM 7 lacks",
              "this is a bug in nvvmify; please report it with the input");
}

Error ModuleWriter::write() {
  Tables.MetadataKinds.insert(LLVMContext::MD_dbg);
  std::vector<Record> Globals = globals();
  std::vector<std::pair<const Function *, FunctionEncoder>> Bodies;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    Bodies.emplace_back(&F, FunctionEncoder(F, Tables));
    if (const Instruction *I = Bodies.back().second.encode().Unwritable)
      return unwritable(quote(I->getOpcodeName()) + " in " +
                        quote(F.getName()));
  }
  namedMetadata();
  std::vector<Record> Metadata = Tables.Metadata.finish();
  append_range(Metadata, namedMetadata());
  if (!Tables.Types.isComplete() || !Tables.Values.isComplete())
    return unwritable("a type or constant");

  for (unsigned char Byte : StringRef("BC\xC0\xDE"))
    Stream.Emit(Byte, 8);
  writeBlock(bitc::IDENTIFICATION_BLOCK_ID,
             {textRecord(bitc::IDENTIFICATION_CODE_STRING, "nvvmify"),
              {bitc::IDENTIFICATION_CODE_EPOCH, {0}}});
  Stream.EnterSubblock(bitc::MODULE_BLOCK_ID, CodeWidth);
  // Version 2 has relative operands, and names in a string table.
  writeRecords(Record{bitc::MODULE_CODE_VERSION, {2}});
  writeBlock(bitc::PARAMATTR_GROUP_BLOCK_ID, Tables.Attributes.groups());
  writeBlock(bitc::PARAMATTR_BLOCK_ID, Tables.Attributes.lists());
  writeBlock(bitc::TYPE_BLOCK_ID_NEW, Tables.Types.records());
  writeRecords(Globals);
  writeBlock(bitc::CONSTANTS_BLOCK_ID, Tables.Values.records());
  writeBlock(bitc::METADATA_KIND_BLOCK_ID, metadataKinds());
  writeBlock(bitc::METADATA_BLOCK_ID, Metadata);
  for (auto &[F, Encoder] : Bodies)
    writeFunction(*F, Encoder.encode());
  Stream.ExitBlock();
  writeStringTable();
  return Error::success();
}

Expected<std::string> nvvmify::writeNVVMBitcode(const Module &M,
                                                Errata Workarounds) {
  SmallVector<char, 0> Buffer;
  if (Error E = ModuleWriter(M, Workarounds, Buffer).write())
    return E;
  return std::string(Buffer.begin(), Buffer.end());
}
