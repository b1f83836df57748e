//===- DebugInfo.cpp - Debug info nodes in LLVM 7's form ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fields that came later are left out. Nodes that came later become the nearest
// thing that LLVM 7 has, so that what refers to them stays valid. Fields that
// have since become optional get a placeholder.
//
//===----------------------------------------------------------------------===//

#include "Bitcode/MetadataTable.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"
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
  return Kind == DICompileUnit::LineTablesOnly
             ? DICompileUnit::DebugDirectivesOnly
             : Kind;
}

/// NVIDIA's compilers give every definition a linkage name, also with
/// `extern "C"`, so its tools get one from us too.
static StringRef linkageName(const DISubprogram &SP) {
  return SP.getLinkageName().empty() && SP.isDefinition() ? SP.getName()
                                                          : SP.getLinkageName();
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

static uint64_t legacyCompositeTag(dwarf::Tag Tag) {
  return is_contained({dwarf::DW_TAG_namelist, dwarf::DW_TAG_variant,
                       dwarf::DW_TAG_variant_part},
                      Tag)
             ? dwarf::DW_TAG_structure_type
             : Tag;
}

/// The class of a pointer to member, or the value of a static member.
static const Metadata *legacyExtraData(const DIDerivedType &T) {
  const Metadata *Extra = T.getRawExtraData();
  if (T.getTag() == dwarf::DW_TAG_ptr_to_member_type)
    return Extra;
  const auto *Value = mdconst::dyn_extract_or_null<ConstantData>(Extra);
  bool IsNumber =
      isa_and_present<ConstantInt, ConstantFP>(Value) &&
      (Value->getType()->isIntegerTy() || Value->getType()->isFloatTy() ||
       Value->getType()->isDoubleTy());
  return IsNumber && (T.isStaticMember() || T.isBitField()) ? Extra : nullptr;
}

/// One dimension of an array, with only the bounds that are constants.
template <typename Range>
static DISubrange *legacySubrange(const Range &R, Metadata *RawCount) {
  auto Constant = [](Metadata *Bound) -> std::optional<int64_t> {
    const auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Bound);
    return Number ? Number->getValue().trySExtValue() : std::nullopt;
  };
  std::optional<int64_t> Lower = Constant(R.getRawLowerBound()),
                         Upper = Constant(R.getRawUpperBound()),
                         Count = Constant(RawCount);
  if (Lower && Upper && *Lower <= *Upper && isInt<48>(*Lower) &&
      isInt<48>(*Upper))
    Count = *Upper - *Lower + 1;
  return DISubrange::get(R.getContext(), Count.value_or(-1), Lower.value_or(0));
}

/// Appends the members, enumerators or dimensions of \p T.
///
/// The legacy reader loses the discriminant of a variant part, as Rust's enums
/// have, and may then crash. So the discriminant and all variants become plain,
/// overlapping members.
static void collectElements(const DICompositeType &T, Errata Workarounds,
                            SmallVectorImpl<Metadata *> &Elements) {
  SmallVector<const DICompositeType *> Parts = {&T};
  SmallPtrSet<const DICompositeType *, 4> Seen = {&T};
  bool IsArray = T.getTag() == dwarf::DW_TAG_array_type;
  while (!Parts.empty()) {
    const DICompositeType *Part = Parts.pop_back_val();
    if (DIDerivedType *Discriminant = Part->getDiscriminator();
        Discriminant && Workarounds.has(Erratum::VariantPart))
      Elements.push_back(Discriminant);
    for (Metadata *Element : Part->getElements()) {
      auto *Inner = dyn_cast_or_null<DICompositeType>(Element);
      if (Inner && Workarounds.has(Erratum::VariantPart) &&
          (Inner->getTag() == dwarf::DW_TAG_variant_part ||
           Inner->getTag() == dwarf::DW_TAG_variant)) {
        if (Seen.insert(Inner).second)
          Parts.push_back(Inner);
      } else if (auto *Range = dyn_cast_or_null<DISubrange>(Element)) {
        Elements.push_back(legacySubrange(*Range, Range->getRawCountNode()));
      } else if (auto *Range = dyn_cast_or_null<DIGenericSubrange>(Element)) {
        Elements.push_back(legacySubrange(*Range, Range->getRawCountNode()));
      } else if (IsArray && isa_and_present<DISubrangeType>(Element)) {
        Elements.push_back(
            legacySubrange(*cast<DISubrangeType>(Element), nullptr));
      } else if (isa_and_present<DIType, DIEnumerator, DISubprogram>(Element)) {
        Elements.push_back(Element);
      }
    }
  }
}

namespace {
class NodeEncoder {
public:
  NodeEncoder(const MDNode &Node, MetadataTable &Table)
      : C(Node.getContext()), Table(Table), Distinct(Node.isDistinct()) {}

  Record type(const DIType &N);
  Record scope(const DIScope &N);
  Record other(const MDNode &N);

private:
  /// Bit 1 of a record's first field marks the layout that LLVM 7 wrote.
  static constexpr uint64_t Current = 2;

  uint64_t ref(const Metadata *MD) { return Table.idOrNull(MD); }

  uint64_t text(StringRef Text) {
    return Text.empty() ? 0 : ref(MDString::get(C, Text));
  }

  /// libNVVM escapes quotes in a `.file` directive, and ptxas can't read that.
  uint64_t path(StringRef Path) {
    std::string Plain = Path.str();
    if (Table.Workarounds.has(Erratum::QuoteInPath))
      replace(Plain, '"', '\'');
    return text(Plain);
  }

  uint64_t typeOf(const DIVariable &Var) {
    return ref(
        Var.getRawType()
            ? Var.getRawType()
            : DIBasicType::get(C, dwarf::DW_TAG_unspecified_type, "<unknown>"));
  }

  /// A list of only the nodes of the given classes.
  template <typename... Kept> uint64_t only(const Metadata *List) {
    const auto *Tuple = dyn_cast_or_null<MDTuple>(List);
    if (!Tuple)
      return 0;
    SmallVector<Metadata *> Items;
    for (const MDOperand &Item : Tuple->operands())
      if (isa_and_present<Kept...>(Item.get()))
        Items.push_back(Item);
    return ref(MDTuple::get(C, Items));
  }

  LLVMContext &C;
  MetadataTable &Table;
  uint64_t Distinct;
};
} // namespace

Record NodeEncoder::type(const DIType &N) {
  if (const auto *T = dyn_cast<DISubroutineType>(&N))
    return {bitc::METADATA_SUBROUTINE_TYPE,
            {Distinct | Current, legacyFlags(T->getFlags()),
             ref(T->getRawTypeArray()), 0}};

  // LLVM 7 insists on a file for classes and unions.
  const DIFile *File = N.getFile();
  if (N.getFilename().empty() && (N.getTag() == dwarf::DW_TAG_class_type ||
                                  N.getTag() == dwarf::DW_TAG_union_type))
    File = DIFile::get(C, "<unknown>", "");
  auto Common = [&](unsigned Code, uint64_t First, uint64_t Tag,
                    const Metadata *Base) {
    // A discriminant has no name, and would be hidden without one.
    bool IsDiscriminant = N.getTag() == dwarf::DW_TAG_member &&
                          N.isArtificial() && N.getName().empty();
    return Record{Code,
                  {First, Tag,
                   IsDiscriminant ? text("discriminant") : ref(N.getRawName()),
                   ref(File), N.getLine(), ref(N.getRawScope()), ref(Base),
                   N.getSizeInBits(), N.getAlignInBits(), N.getOffsetInBits(),
                   IsDiscriminant ? 0 : legacyFlags(N.getFlags())}};
  };
  if (const auto *T = dyn_cast<DIDerivedType>(&N)) {
    Record R = Common(bitc::METADATA_DERIVED_TYPE, Distinct,
                      legacyDerivedTag(T->getTag()), T->getRawBaseType());
    std::optional<unsigned> Space = T->getDWARFAddressSpace();
    bool HasSpace = Space && T->getTag() == dwarf::DW_TAG_pointer_type;
    R.Operands.append({ref(legacyExtraData(*T)), HasSpace ? *Space + 1 : 0});
    return R;
  }
  if (const auto *T = dyn_cast<DISubrangeType>(&N); T && T->getBaseType()) {
    Record R = Common(bitc::METADATA_DERIVED_TYPE, Distinct,
                      dwarf::DW_TAG_typedef, T->getRawBaseType());
    R.Operands.append({/*ExtraData=*/0, /*AddressSpace=*/0});
    return R;
  }
  if (const auto *T = dyn_cast<DICompositeType>(&N)) {
    bool KeepsVariants = T->getTag() == dwarf::DW_TAG_variant_part &&
                         !Table.Workarounds.has(Erratum::VariantPart);
    Record R = Common(bitc::METADATA_COMPOSITE_TYPE, Distinct | Current,
                      KeepsVariants ? uint64_t{T->getTag()}
                                    : legacyCompositeTag(T->getTag()),
                      T->getRawBaseType());
    SmallVector<Metadata *> Elements;
    collectElements(*T, Table.Workarounds, Elements);
    R.Operands.append({ref(MDTuple::get(C, Elements)), /*RuntimeLanguage=*/0,
                       ref(T->getRawVTableHolder()),
                       ref(T->getRawTemplateParams()),
                       ref(T->getRawIdentifier())});
    if (KeepsVariants)
      R.Operands.push_back(ref(T->getRawDiscriminator()));
    return R;
  }
  // Basic types, and with them strings and fixed-point numbers.
  const auto *Basic = dyn_cast<DIBasicType>(&N);
  bool IsUnspecified = N.getTag() == dwarf::DW_TAG_unspecified_type;
  return {bitc::METADATA_BASIC_TYPE,
          {Distinct, IsUnspecified ? N.getTag() : dwarf::DW_TAG_base_type,
           ref(N.getRawName()), N.getSizeInBits(), N.getAlignInBits(),
           Basic ? Basic->getEncoding() : unsigned{dwarf::DW_ATE_unsigned}}};
}

Record NodeEncoder::scope(const DIScope &N) {
  if (const auto *File = dyn_cast<DIFile>(&N))
    return {bitc::METADATA_FILE,
            {Distinct, path(File->getFilename()), path(File->getDirectory())}};
  if (const auto *Unit = dyn_cast<DICompileUnit>(&N))
    return {
        bitc::METADATA_COMPILE_UNIT,
        {1, legacyLanguage(Unit->getSourceLanguage()), ref(Unit->getRawFile()),
         ref(Unit->getRawProducer()), Unit->isOptimized(), /*Flags=*/0,
         /*RuntimeVersion=*/0, /*SplitFilename=*/0,
         legacyEmission(Unit->getEmissionKind()), ref(Unit->getRawEnumTypes()),
         only<DIType>(Unit->getRawRetainedTypes()),
         /*Subprograms=*/0, ref(Unit->getRawGlobalVariables()), /*Imports=*/0}};
  if (const auto *SP = dyn_cast<DISubprogram>(&N))
    return {bitc::METADATA_SUBPROGRAM,
            {Distinct | Current,
             ref(SP->getRawScope()),
             ref(SP->getRawName()),
             text(linkageName(*SP)),
             ref(SP->getRawFile()),
             SP->getLine(),
             ref(SP->getType() ? SP->getType()
                               : DISubroutineType::get(C, DINode::FlagZero, 0,
                                                       MDTuple::get(C, {}))),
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
             /*Discriminator=*/0}};
  // Namespaces, and with them modules and common blocks.
  return {bitc::METADATA_NAMESPACE,
          {Distinct, ref(N.getScope()), text(N.getName())}};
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
             typeOf(*Var), Var->getArg(), legacyFlags(Var->getFlags()),
             Var->getAlignInBits()}};
  if (const auto *Var = dyn_cast<DIGlobalVariable>(&N)) {
    // LLVM 7 insists on a name, which string literals lack.
    StringRef Name = Var->getName();
    return {bitc::METADATA_GLOBAL_VAR,
            {Distinct | Current, ref(Var->getRawScope()),
             text(Name.empty() ? "__unnamed" : Name),
             ref(Var->getRawLinkageName()), ref(Var->getRawFile()),
             Var->getLine(), typeOf(*Var), Var->isLocalToUnit(),
             Var->isDefinition(),
             /*Expression=*/0, ref(Var->getRawStaticDataMemberDeclaration()),
             Var->getAlignInBits()}};
  }
  if (const auto *Pair = dyn_cast<DIGlobalVariableExpression>(&N))
    return {
        bitc::METADATA_GLOBAL_VAR_EXPR,
        {Distinct, ref(Pair->getRawVariable()), ref(Pair->getRawExpression())}};
  if (const auto *Expr = dyn_cast<DIExpression>(&N)) {
    // libNVVM derives a global's address class by itself.
    unsigned AddressClass = 0;
    Expr = DIExpression::extractAddressClass(Expr, AddressClass);
    constexpr uint64_t Version = 3;
    Record R{bitc::METADATA_EXPRESSION, {Distinct | Version << 1}};
    if (Expr && isLegacyExpression(*Expr))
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
