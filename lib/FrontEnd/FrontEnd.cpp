//===- FrontEnd.cpp - From IR inputs to what libNVVM reads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FrontEnd/FrontEnd.h"
#include "Bitcode/Writer.h"
#include "Formats/Identify.h"
#include "FrontEnd/ParseIR.h"
#include "FrontEnd/Split.h"
#include "FrontEnd/UnlinkLibDevice.h"
#include "Support/Errors.h"
#include "Support/NVVM.h"
#include "Toolkit/LibNVVM.h"
#include "Transforms/Errata/OldToolkits.h"
#include "Transforms/Legality.h"
#include "Transforms/Optimize/ShortPointers.h"
#include "Transforms/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvvmify;

static std::string toText(const Module &M) {
  std::string Text;
  raw_string_ostream OS(Text);
  M.print(OS, /*AAW=*/nullptr);
  return Text;
}

static std::string unitName(const Job &J) {
  SmallVector<StringRef> Names;
  for (const Input &In : J.Inputs)
    if (In.Kind == InputKind::IR && !In.Lazy)
      Names.push_back(In.Name);
  return join(Names, " + ");
}

static Expected<std::vector<ModuleToLink>> parseAll(Step &S, LLVMContext &C) {
  Step::Timer Timer(S, "parse");
  std::vector<ModuleToLink> Modules;
  Error Problems = Error::success();
  for (const Input &In : S.J.Inputs)
    if (In.Kind == InputKind::IR) {
      Modules.push_back({nullptr, In.Lazy});
      Problems = joinErrors(std::move(Problems),
                            parseIR(In, C, S).moveInto(Modules.back().M));
    }
  if (Problems)
    return Problems;
  return Modules;
}

static void noteOtherInputs(const Job &J, Context &Ctx) {
  // Nothing is known of the inputs of a later link.
  Ctx.HasOpaqueInputs = !J.needsLink() || J.Opts.Relocatable.value_or(false);
  for (const Input &In : J.Inputs) {
    if (In.Kind == InputKind::IR)
      continue;
    Ctx.HasOtherInputs = true;
    Ctx.HasOpaqueInputs |= !showsSymbols(In);
    for (const DeviceSymbol &Symbol : symbolsOf(In))
      if (Symbol.Binding > DeviceSymbol::Local)
        Ctx.DefinedElsewhere.insert(Symbol.Name);
  }
}

static Expected<std::unique_ptr<Module>>
linkAndLegalize(Step &S, std::vector<ModuleToLink> Modules, Context &Ctx) {
  Step::Timer Timer(S, "passes");
  if (!S.Opts.DumpDir.empty())
    Ctx.AfterPass = [&S, Count = 0](StringRef Pass, const Module &M) mutable {
      S.dump(formatv("{0,0+2}-{1}.ll", ++Count, Pass), toText(M));
    };
  // IR as the output depends on no toolkit.
  if (is_contained(S.J.pieces(), Piece::LibDevice))
    unlinkLibDevice(Modules, Ctx);
  Expected<std::unique_ptr<Module>> M = linkModules(std::move(Modules), Ctx);
  if (!M)
    return M;
  if (Error E = legalize(**M, Ctx))
    return E;
  append_range(S.Notes.Diagnostics, Ctx.Diagnostics);
  S.Notes.Kernels = Ctx.Kernels;
  S.Notes.Renames = Ctx.Renames;
  return M;
}

static StringRef releaseOfNVVM(const Options &Opts) {
  Expected<const LibNVVM &> NVVM = LibNVVM::get(Opts);
  if (NVVM)
    return NVVM->version().Release;
  // The compile that follows reports a missing libNVVM.
  consumeError(NVVM.takeError());
  return "";
}

static void noteParameterSpaces(const Function &Kernel, NVVMUnit &Unit) {
  for (const Argument &A : Kernel.args())
    for (auto [Space, Name] : {std::pair(GlobalSpace, "global"),
                               {SharedSpace, "shared"},
                               {ConstantSpace, "const"}})
      if (A.getType() == PointerType::get(A.getContext(), Space))
        Unit.ParameterSpaces[formatv("{0}_param_{1}", Kernel.getName(),
                                     A.getArgNo())] =
            formatv(".ptr .{0} .align {1}", Name,
                    A.getParamAlign().valueOrOne().value());
}

static Error writeUnit(const Module &M, const Context &Ctx, NVVMUnit &Unit) {
  for (const KernelInfo &Kernel : Ctx.Kernels)
    if (const Function *F = M.getFunction(Kernel.Symbol);
        F && !F->isDeclaration())
      Unit.Kernels.push_back(Kernel.Symbol);
  for (const Function &F : M)
    if (isOpenCLKernel(F))
      noteParameterSpaces(F, Unit);
  Unit.NeedsLibDevice = any_of(M, [](const Function &F) {
    return F.isDeclaration() && F.getName().starts_with("__nv_");
  });
  return writeNVVMBitcode(M, Ctx.Workarounds).moveInto(Unit.Data);
}

Expected<std::vector<NVVMUnit>>
nvvmify::runFrontEnd(Step &S, Arch Target, bool ForLTO, bool MaySplit) {
  NVVMUnit Whole;
  Whole.Name = unitName(S.J);
  if (S.Opts.Raw)
    return std::vector{Whole};

  std::unique_ptr<LLVMContext> C = makeContext(S);
  Context Ctx(S.Opts, Target, ForLTO);
  noteOtherInputs(S.J, Ctx);
  Expected<std::vector<ModuleToLink>> Parsed = parseAll(S, *C);
  if (!Parsed)
    return Parsed.takeError();
  std::unique_ptr<Module> M;
  if (Error E = linkAndLegalize(S, std::move(*Parsed), Ctx).moveInto(M))
    return E;

  Step::Timer Timer(S, "write");
  Whole.IsEmpty = all_of(M->global_values(), [](const GlobalValue &GV) {
    return GV.isDeclaration() || GV.getName().starts_with("llvm.");
  });
  if (S.J.Output == OutputKind::LLVM) {
    Whole.Data = toText(*M);
    return std::vector{std::move(Whole)};
  }
  if (S.J.Output != OutputKind::NVVM) {
    auto Release = [&] { return releaseOfNVVM(S.Opts); };
    adaptToToolkit(*M, Ctx, Release);
    shortenSharedPointers(*M, Ctx, Release);
  }
  Whole.FlushesDenormals = flushesDenormals(*M);
  Whole.NeededPTXVersion = Ctx.NeededPTXVersion;
  Whole.NeedsPTXVersion = Ctx.NeedsPTXVersion;

  std::vector<NVVMUnit> Units;
  auto Write = [&](const Module &Part) {
    return writeUnit(Part, Ctx, Units.emplace_back(Whole));
  };
  if (Error E = MaySplit ? forEachPart(*M, Write) : Write(*M))
    return E;
  return Units;
}

static void legalizeOwnModule(Module &M) {
  Context Ctx({}, Arch::all().front(), /*ForLTO=*/true);
  cantFail(legalize(M, Ctx));
}

std::string nvvmify::callingNVVMModule(
    const std::map<std::string, std::vector<std::string>> &Callees,
    StringRef Mark) {
  LLVMContext C;
  Module M("calls", C);
  IRBuilder<> B(C);
  auto *Type = FunctionType::get(B.getVoidTy(), /*isVarArg=*/false);
  for (const auto &[Name, Functions] : Callees) {
    Function *Kernel =
        Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
    Kernel->setCallingConv(CallingConv::PTX_Kernel);
    B.SetInsertPoint(BasicBlock::Create(C, "", Kernel));
    for (const std::string &Callee : Functions)
      B.CreateCall(M.getOrInsertFunction(Callee, Type));
    B.CreateRetVoid();
  }
  M.insertGlobalVariable(new GlobalVariable(
      B.getInt8Ty(), /*isConstant=*/false, GlobalValue::ExternalLinkage,
      B.getInt8(0), Mark, GlobalValue::NotThreadLocal, GlobalSpace));
  legalizeOwnModule(M);
  return cantFail(writeNVVMBitcode(M));
}

std::string nvvmify::emptyNVVMModule(StringRef PTX) {
  LLVMContext C;
  Module M("empty", C);
  legalizeOwnModule(M);
  M.setModuleInlineAsm(PTX);
  return cantFail(writeNVVMBitcode(M));
}
