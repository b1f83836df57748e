//===- DebugInfo.cpp - Debug info nodes in LLVM 7's form ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fields that came later are left out. Nodes that came later become the nearest
// thing that LLVM 7 has, so that what refers to them stays valid.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/MetadataTable.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace nvvmify;

bool nvvmify::isLegacyExpression(const DIExpression &Expr) {
  using namespace dwarf;
  static constexpr uint64_t Known[] = {
      DW_OP_LLVM_fragment, DW_OP_stack_value, DW_OP_constu, DW_OP_plus_uconst,
      DW_OP_plus,          DW_OP_minus,       DW_OP_mul,    DW_OP_deref};
  return all_of(Expr.expr_ops(), [](const DIExpression::ExprOperand &Op) {
    return is_contained(Known, Op.getOp());
  });
}

/// The form of signed numbers in debug records, which is not encodeSigned's.
static uint64_t rotateSign(int64_t Number) {
  uint64_t Doubled = static_cast<uint64_t>(Number) << 1;
  return Number < 0 ? ~Doubled : Doubled;
}

static uint64_t legacyFlags(DINode::DIFlags Flags) {
  return Flags &
         (DINode::FlagAccessibility | DINode::FlagFwdDecl |
          DINode::FlagVirtual | DINode::FlagArtificial | DINode::FlagExplicit |
          DINode::FlagPrototyped | DINode::FlagObjectPointer |
          DINode::FlagVector | DINode::FlagStaticMember |
          DINode::FlagLValueReference | DINode::FlagRValueReference |
          DINode::FlagBitField | DINode::FlagNoReturn);
}

static uint64_t legacyLanguage(DISourceLanguageName Language) {
  if (Language.hasVersionedName())
    return dwarf::DW_LANG_C_plus_plus;
  auto Name = static_cast<dwarf::SourceLanguage>(Language.getName());
  if (dwarf::isCPlusPlus(Name))
    return dwarf::DW_LANG_C_plus_plus;
  return Name <= dwarf::DW_LANG_BLISS ? Name : dwarf::DW_LANG_C99;
}

/// LineTablesOnly makes libNVVM write `.target debug`, which slows the code.
/// Upstream LLVM 7 lacks the kind that gives bare `.loc` lines; libNVVM has it.
static uint64_t legacyEmission(DICompileUnit::DebugEmissionKind Kind) {
  return Kind == DICompileUnit::LineTablesOnly ? DICompileUnit::DebugDirectivesOnly : Kind;
}

static uint64_t legacyDerivedTag(dwarf::Tag Tag) {
  switch (Tag) {
  case dwarf::DW_TAG_variable:
    return dwarf::DW_TAG_member;
  case dwarf::DW_TAG_immutable_type:
    return dwarf::DW_TAG_const_type;
  case dwarf::DW_TAG_set_type:
  case dwarf::DW_TAG_template_alias:
  case dwarf::DW_TAG_LLVM_ptrauth_type:
    return dwarf::DW_TAG_typedef;
  default:
    return Tag;
  }
}

namespace {
class NodeEncoder {
public:
  NodeEncoder(const MDNode &Node, MetadataTable &Table)
      : Table(Table), Distinct(Node.isDistinct()) {}

  Record type(const DIType &N);
  Record scope(const DIScope &N);
  Record other(const MDNode &N);

private:
  /// Bit 1 of a record's first field marks the layout that LLVM 7 wrote.
  static constexpr uint64_t Current = 2;

  uint64_t ref(const Metadata *MD) { return Table.idOrNull(MD); }

  /// A list of only the nodes of the given classes.
  template <typename... Kept> uint64_t only(const Metadata *List) {
    const auto *Tuple = dyn_cast_or_null<MDTuple>(List);
    if (!Tuple)
      return 0;
    SmallVector<Metadata *> Items;
    for (const MDOperand &Item : Tuple->operands())
      if (isa_and_present<Kept...>(Item.get()))
        Items.push_back(Item);
    return ref(MDTuple::get(Tuple->getContext(), Items));
  }

  MetadataTable &Table;
  uint64_t Distinct;
};
} // namespace

Record NodeEncoder::type(const DIType &N) {
  if (const auto *T = dyn_cast<DISubroutineType>(&N))
    return {bitc::METADATA_SUBROUTINE_TYPE,
            {Distinct | Current, legacyFlags(T->getFlags()),
             ref(T->getRawTypeArray()), 0}};

  auto Common = [&](unsigned Code, uint64_t First, uint64_t Tag,
                    const Metadata *Base) {
    return Record{Code,
                  {First, Tag, ref(N.getRawName()), ref(N.getRawFile()),
                   N.getLine(), ref(N.getRawScope()), ref(Base),
                   N.getSizeInBits(), N.getAlignInBits(), N.getOffsetInBits(),
                   legacyFlags(N.getFlags())}};
  };
  if (const auto *T = dyn_cast<DIDerivedType>(&N)) {
    Record R = Common(bitc::METADATA_DERIVED_TYPE, Distinct,
                      legacyDerivedTag(T->getTag()), T->getRawBaseType());
    const Metadata *Extra = T->getRawExtraData();
    R.Operands.append({isa_and_present<MDTuple>(Extra) ? 0 : ref(Extra), 0});
    return R;
  }
  if (const auto *T = dyn_cast<DICompositeType>(&N)) {
    bool IsNew = T->getTag() == dwarf::DW_TAG_namelist ||
                 T->getTag() == dwarf::DW_TAG_variant;
    Record R = Common(bitc::METADATA_COMPOSITE_TYPE, Distinct | Current,
                      IsNew ? dwarf::DW_TAG_structure_type : T->getTag(),
                      T->getRawBaseType());
    R.Operands.append(
        {only<DIType, DISubrange, DIEnumerator, DISubprogram>(
             T->getRawElements()),
         0, ref(T->getRawVTableHolder()), ref(T->getRawTemplateParams()),
         ref(T->getRawIdentifier()), ref(T->getRawDiscriminator())});
    return R;
  }
  const auto *Basic = dyn_cast<DIBasicType>(&N);
  bool IsUnspecified = N.getTag() == dwarf::DW_TAG_unspecified_type;
  return {bitc::METADATA_BASIC_TYPE,
          {Distinct, IsUnspecified ? N.getTag() : dwarf::DW_TAG_base_type,
           ref(N.getRawName()), N.getSizeInBits(), N.getAlignInBits(),
           Basic ? Basic->getEncoding() : unsigned{dwarf::DW_ATE_unsigned}}};
}

Record NodeEncoder::scope(const DIScope &N) {
  if (const auto *File = dyn_cast<DIFile>(&N))
    return {
        bitc::METADATA_FILE,
        {Distinct, ref(File->getRawFilename()), ref(File->getRawDirectory())}};
  if (const auto *Unit = dyn_cast<DICompileUnit>(&N))
    return {
        bitc::METADATA_COMPILE_UNIT,
        {1, legacyLanguage(Unit->getSourceLanguage()), ref(Unit->getRawFile()),
         ref(Unit->getRawProducer()), Unit->isOptimized(), /*Flags=*/0,
         /*RuntimeVersion=*/0, /*SplitFilename=*/0, legacyEmission(Unit->getEmissionKind()),
         ref(Unit->getRawEnumTypes()),
         only<DIType>(Unit->getRawRetainedTypes()),
         /*Subprograms=*/0, ref(Unit->getRawGlobalVariables()), /*Imports=*/0}};
  if (const auto *SP = dyn_cast<DISubprogram>(&N))
    return {bitc::METADATA_SUBPROGRAM,
            {Distinct | Current,
             ref(SP->getRawScope()),
             ref(SP->getRawName()),
             ref(SP->getRawLinkageName()),
             ref(SP->getRawFile()),
             SP->getLine(),
             ref(SP->getRawType()),
             SP->isLocalToUnit(),
             SP->isDefinition(),
             SP->getScopeLine(),
             ref(SP->getRawContainingType()),
             SP->getVirtuality(),
             SP->getVirtualIndex(),
             legacyFlags(SP->getFlags()),
             SP->isOptimized(),
             ref(SP->getRawUnit()),
             ref(SP->getRawTemplateParams()),
             ref(SP->getRawDeclaration()),
             only<DILocalVariable>(SP->getRawRetainedNodes()),
             /*ThisAdjustment=*/0}};
  if (const auto *Block = dyn_cast<DILexicalBlock>(&N))
    return {bitc::METADATA_LEXICAL_BLOCK,
            {Distinct, ref(Block->getRawScope()), ref(Block->getRawFile()),
             Block->getLine(), Block->getColumn()}};
  if (const auto *Block = dyn_cast<DILexicalBlockFile>(&N))
    return {bitc::METADATA_LEXICAL_BLOCK_FILE,
            {Distinct, ref(Block->getRawScope()), ref(Block->getRawFile()),
             Block->getDiscriminator()}};
  // Namespaces, and with them modules and common blocks.
  StringRef Name = N.getName();
  return {bitc::METADATA_NAMESPACE,
          {Distinct, ref(N.getScope()),
           Name.empty() ? 0 : ref(MDString::get(N.getContext(), Name))}};
}

Record NodeEncoder::other(const MDNode &N) {
  if (const auto *Loc = dyn_cast<DILocation>(&N))
    return {bitc::METADATA_LOCATION,
            {Distinct, Loc->getLine(), Loc->getColumn(),
             Table.id(Loc->getScope()), ref(Loc->getInlinedAt())}};
  if (const auto *Var = dyn_cast<DILocalVariable>(&N))
    return {bitc::METADATA_LOCAL_VAR,
            {Distinct | Current, ref(Var->getRawScope()),
             ref(Var->getRawName()), ref(Var->getRawFile()), Var->getLine(),
             ref(Var->getRawType()), Var->getArg(),
             legacyFlags(Var->getFlags()), Var->getAlignInBits()}};
  if (const auto *Var = dyn_cast<DIGlobalVariable>(&N)) {
    // LLVM 7 insists on a name, which string literals lack.
    const MDString *Name = Var->getRawName();
    return {bitc::METADATA_GLOBAL_VAR,
            {Distinct | Current, ref(Var->getRawScope()),
             ref(Name ? Name : MDString::get(N.getContext(), "__unnamed")),
             ref(Var->getRawLinkageName()), ref(Var->getRawFile()),
             Var->getLine(), ref(Var->getRawType()), Var->isLocalToUnit(),
             Var->isDefinition(),
             /*Expression=*/0, ref(Var->getRawStaticDataMemberDeclaration()),
             Var->getAlignInBits()}};
  }
  if (const auto *Pair = dyn_cast<DIGlobalVariableExpression>(&N))
    return {
        bitc::METADATA_GLOBAL_VAR_EXPR,
        {Distinct, ref(Pair->getRawVariable()), ref(Pair->getRawExpression())}};
  if (const auto *Expr = dyn_cast<DIExpression>(&N)) {
    // This also drops the address class that clang gives a global, which
    // libNVVM derives by itself.
    constexpr uint64_t Version = 3;
    Record R{bitc::METADATA_EXPRESSION, {Distinct | Version << 1}};
    if (isLegacyExpression(*Expr))
      append_range(R.Operands, Expr->getElements());
    return R;
  }
  if (const auto *Range = dyn_cast<DISubrange>(&N)) {
    auto Bound = [](DISubrange::BoundType B, int64_t Default) {
      auto *Constant = dyn_cast_if_present<ConstantInt *>(B);
      return Constant ? Constant->getSExtValue() : Default;
    };
    return {bitc::METADATA_SUBRANGE,
            {Distinct, static_cast<uint64_t>(Bound(Range->getCount(), -1)),
             rotateSign(Bound(Range->getLowerBound(), 0))}};
  }
  if (const auto *Item = dyn_cast<DIEnumerator>(&N)) {
    APInt Value = Item->isUnsigned() ? Item->getValue().zextOrTrunc(64)
                                     : Item->getValue().sextOrTrunc(64);
    return {bitc::METADATA_ENUMERATOR,
            {Distinct | (Item->isUnsigned() ? 2 : 0),
             rotateSign(Value.getSExtValue()), ref(Item->getRawName())}};
  }
  if (const auto *Param = dyn_cast<DITemplateTypeParameter>(&N))
    return {bitc::METADATA_TEMPLATE_TYPE,
            {Distinct, ref(Param->getRawName()), ref(Param->getRawType())}};
  if (const auto *Param = dyn_cast<DITemplateValueParameter>(&N)) {
    // LLVM 7 can describe no constant here but an integer.
    const auto *Constant =
        dyn_cast_or_null<ConstantAsMetadata>(Param->getValue());
    bool IsKept = !Constant || isa<ConstantInt>(Constant->getValue());
    return {bitc::METADATA_TEMPLATE_VALUE,
            {Distinct, Param->getTag(), ref(Param->getRawName()),
             ref(Param->getRawType()), IsKept ? ref(Param->getValue()) : 0}};
  }
  return {bitc::METADATA_NODE, {}};
}

Record nvvmify::describeDebugNode(const MDNode &Node, MetadataTable &Table) {
  NodeEncoder Encoder(Node, Table);
  if (const auto *T = dyn_cast<DIType>(&Node))
    return Encoder.type(*T);
  if (const auto *Scope = dyn_cast<DIScope>(&Node))
    return Encoder.scope(*Scope);
  return Encoder.other(Node);
}
