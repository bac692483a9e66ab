#include "checker/instrument/instrument.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include <memory>
#include <stdexcept>

#include "checker/instrument/passes.h"

namespace poolproof::instrument {

using namespace llvm;

namespace {

// What the machine and the later passes call.
constexpr StringLiteral kRoots[] = {"poolproof_start", "poolproof_select"};

class ProgramLinker {
 public:
  explicit ProgramLinker(Module& module) : module_(module) {
    module.getContext().setDiagnosticHandlerCallBack(
        [](const DiagnosticInfo* problem, void* errors) {
          if (problem->getSeverity() != DS_Error) return;
          raw_string_ostream stream(*static_cast<std::string*>(errors));
          DiagnosticPrinterRawOStream printer(stream);
          problem->print(printer);
        },
        &errors_);
  }
  ProgramLinker(const ProgramLinker&) = delete;
  ~ProgramLinker() { module_.getContext().setDiagnosticHandlerCallBack(nullptr); }

  void Add(const std::string& path, Linker::Flags flags) {
    SMDiagnostic problem;
    std::unique_ptr<Module> part = getLazyIRFileModule(path, problem, module_.getContext());
    if (!part) throw std::runtime_error(path + ": " + problem.getMessage().str());
    if (flags == Linker::LinkOnlyNeeded) YieldTo(*part);
    if (Linker::linkModules(module_, std::move(part), flags)) throw std::runtime_error(errors_);
  }

 private:
  // A stand-in replaces an inline function of the library, but nothing that the user wrote.
  void YieldTo(const Module& stand_ins) {
    for (const Function& stand_in : stand_ins) {
      if (stand_in.isDeclaration() || !stand_in.hasExternalLinkage()) continue;
      Function* const function = module_.getFunction(stand_in.getName());
      if (function == nullptr ||
          !(function->hasLinkOnceODRLinkage() || function->hasWeakODRLinkage()))
        continue;
      function->deleteBody();
      function->setComdat(nullptr);
    }
  }

  Module& module_;
  std::string errors_;
};

void Link(const Job& job, Module& module) {
  ProgramLinker linker(module);
  for (const std::string& path : job.program) linker.Add(path, Linker::None);
  DefineEntryPoints(module);
  AddPreconditions(module);
  // A body that is on hand is better than the compiled library's: its accesses can be seen.
  for (Function& function : module) {
    if (function.hasAvailableExternallyLinkage()) function.setLinkage(GlobalValue::WeakODRLinkage);
  }
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.hasAvailableExternallyLinkage()) continue;
    variable.setInitializer(nullptr);
    variable.setLinkage(GlobalValue::ExternalLinkage);
  }
  for (const StringRef root : kRoots) {
    module.getOrInsertFunction(root, Type::getVoidTy(module.getContext()));
  }
  PrepareForLibrary(module);
  linker.Add(job.intercept, Linker::LinkOnlyNeeded);
  BuildLibraryObjects(module);
  for (GlobalObject& object : module.global_objects()) object.setComdat(nullptr);
  internalizeModule(module,
                    [](const GlobalValue& value) { return is_contained(kRoots, value.getName()); });
}

void Transform(const Job& job, Module& module) {
  Tables tables(module);
  const bool sets_stack_size = SetsStackSize(module);
  PrepareForPthreadExit(module);
  LowerLibraryAssertions(module);
  LowerCoroutines(module);
  AddCoverage(module, tables);
  MarkIdentities(module);
  LowerAtomics(module);
  GuardExternals(module);
  FindClockReadings(module);
  KeepBackOffVisible(module);
  MarkLocals(module);
  MarkDestructors(module);
  const bool optimise = job.optimise || HasEarlyStoresIfOptimised(module);
  Simplify(module, optimise);
  if (optimise) MergeBackOff(module);
  OfferEarlyStores(module);
  WatchAddresses(module);
  LowerChecks(module, tables);
  LowerExceptions(module, tables);
  GuardTimes(module, optimise);
  MoveGlobals(module, tables);
  WatchAccesses(module, tables);
  if (sets_stack_size) ChargeStackForCalls(module);
  for (Function& function : module) {
    // A library function's address must be its own, so that a call through it can be recognised.
    if (function.isDeclaration() && !IsMachineFunction(function)) function.setDSOLocal(false);
    if (function.isDeclaration()) continue;
    AddKey(function);
    GuardIndirectCalls(function);
    MeterLoops(function);
    PlaceCapturedLocals(function, tables);
    KeepFrame(function, tables);
    MoveLocals(function, tables);
  }
  tables.Emit(optimise);
}

void WriteObject(const Job& job, Module& module) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  std::string error;
  const Target* const target = TargetRegistry::lookupTarget(module.getTargetTriple(), error);
  if (target == nullptr) throw std::runtime_error(error);
  TargetOptions options;
  options.TrapUnreachable = true;
  const std::unique_ptr<TargetMachine> machine(
      target->createTargetMachine(module.getTargetTriple(), "x86-64", "", options, Reloc::PIC_,
                                  std::nullopt, CodeGenOptLevel::None));

  std::error_code failure;
  raw_fd_ostream output(job.object, failure);
  if (failure) throw std::runtime_error(job.object + ": " + failure.message());
  legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, output, nullptr, CodeGenFileType::ObjectFile);
  passes.run(module);
}

}  // namespace

void Instrument(const Job& job) {
  SetLibraryFolders(job.library_folders);
  LLVMContext context;
  // A class that one source only declares then has the layout that another describes.
  context.enableDebugTypeODRUniquing();
  Module module("program", context);
  Link(job, module);
  Transform(job, module);
  if (!job.for_debugger) StripDebugInfo(module);

  std::string problems;
  raw_string_ostream stream(problems);
  bool broken_debug_info = false;
  if (verifyModule(module, &stream, &broken_debug_info)) {
    throw std::runtime_error("the instrumenter has a fault: " + problems);
  }
  WriteObject(job, module);
}

}  // namespace poolproof::instrument
