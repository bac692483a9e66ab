"""Rules that check a C++ program, and the libraries it depends on, in every interleaving."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":flags.bzl", "BITCODE_FLAGS")
load(":installation.bzl", "CheckerInfo")

_BitcodeInfo = provider("A library and its dependencies, compiled to bitcode.", fields = ["files", "sources"])

_CHECKER = attr.label(default = Label("//checker:installation"), providers = [CheckerInfo])
_SOURCE_EXTENSIONS = ["c", "cc", "cpp", "cxx", "c++", "C"]

def _compile(target, ctx, sources, dependencies):
    checker = ctx.attr._checker[CheckerInfo]
    toolchain = find_cpp_toolchain(ctx)
    if toolchain.compiler != "clang":
        fail("a model needs Clang 22, not {}: pass --repo_env=CC=clang-22".format(toolchain.compiler))
    copts = []
    for copt in ctx.rule.attr.copts:
        copts += ctx.tokenize(ctx.expand_make_variables("copts", copt, {}))
    _, outputs = cc_common.compile(
        name = ctx.label.name + ".bitcode",
        actions = ctx.actions,
        cc_toolchain = toolchain,
        feature_configuration = cc_common.configure_features(
            ctx = ctx,
            cc_toolchain = toolchain,
            unsupported_features = ["module_maps"],
        ),
        srcs = sources,
        additional_inputs = [file for file in checker.files if file.path.startswith(checker.overlay)],
        compilation_contexts = [each[CcInfo].compilation_context for each in [target] + dependencies],
        system_includes = [checker.overlay],
        local_defines = ctx.rule.attr.local_defines,
        user_compile_flags = copts + BITCODE_FLAGS,
        disallow_nopic_outputs = True,
    )
    return outputs.pic_objects

def _bitcode_impl(target, ctx):
    dependencies = getattr(ctx.rule.attr, "deps", []) + getattr(ctx.rule.attr, "implementation_deps", [])
    sources = [file for file in getattr(ctx.rule.files, "srcs", []) if file.extension in _SOURCE_EXTENSIONS]
    inherited = [each[_BitcodeInfo] for each in dependencies if _BitcodeInfo in each]
    text = [file for name in ["srcs", "hdrs", "textual_hdrs"] for file in getattr(ctx.rule.files, name, [])]
    return [_BitcodeInfo(
        files = depset(
            _compile(target, ctx, sources, dependencies) if sources else [],
            transitive = [each.files for each in inherited],
            order = "postorder",
        ),
        sources = depset(text, transitive = [each.sources for each in inherited]),
    )]

_bitcode = aspect(
    _bitcode_impl,
    attr_aspects = ["deps", "implementation_deps"],
    attrs = {"_checker": _CHECKER},
    fragments = ["cpp"],
    required_providers = [CcInfo],
    toolchains = use_cpp_toolchain(),
)

def _run_command(ctx):
    bazel = "bazel" if Label("//checker").workspace_name else "./bazelw"
    is_sharded = getattr(ctx.attr, "shard_count", 0) > 1
    flags = " --test_sharding_strategy=disabled" if is_sharded else ""

    # buildifier: disable=canonical-repository
    return "{} run{} {} --".format(bazel, flags, str(ctx.label).replace("@@//", "//").replace("@//", "//"))

def _model_impl(ctx):
    checker = ctx.attr._checker[CheckerInfo]
    model = ctx.actions.declare_file(ctx.label.name)
    bitcode = ctx.attr.program[_BitcodeInfo].files
    for_debugger = ["--debug"] if ctx.var["COMPILATION_MODE"] == "dbg" else []
    reductions = [] if ctx.attr.optimise else ["--without=optimising"]
    ctx.actions.run(
        executable = checker.executable,
        arguments = ["build", "-o", model.path] + for_debugger + reductions + [ctx.actions.args().add_all(bitcode)],
        inputs = bitcode,
        tools = checker.files,
        outputs = [model],
        mnemonic = "BuildModel",
        use_default_shell_env = True,
    )

    # The page of a failure shows the sources.
    sources = ctx.runfiles(transitive_files = ctx.attr.program[_BitcodeInfo].sources)
    return [
        DefaultInfo(executable = model, runfiles = sources),
        RunEnvironmentInfo({"POOLPROOF_IS_TEST": "1", "POOLPROOF_RUN_COMMAND": _run_command(ctx)}),
    ]

_ATTRS = {
    "optimise": attr.bool(default = True),
    "program": attr.label(aspects = [_bitcode], providers = [CcInfo]),
    "_checker": _CHECKER,
}
_model_binary = rule(_model_impl, executable = True, attrs = _ATTRS)
_model_test = rule(_model_impl, test = True, attrs = _ATTRS)

def _model(rule, name, srcs, deps, copts, defines, **kwargs):
    cc_library(
        name = name + "_program",
        srcs = srcs,
        deps = deps + [Label("//checker:model")],
        copts = copts,
        local_defines = defines,
        tags = ["manual"],
        testonly = kwargs.get("testonly", rule == _model_test),
        visibility = ["//visibility:private"],
    )
    rule(name = name, program = name + "_program", **kwargs)

def model_binary(name, srcs, deps = [], copts = [], defines = [], **kwargs):
    """An executable that checks the program, and takes the options of `poolproof check`."""
    _model(_model_binary, name, srcs, deps, copts, defines, **kwargs)

def model_test(name, srcs, deps = [], copts = [], defines = [], scenarios = [], args = [], **kwargs):
    """A test that passes only if the program is verified.

    Args:
      name: The test's name.
      srcs: The program, with its `main`.
      deps: Libraries, which are instrumented too.
      copts: Compiler flags for `srcs`.
      defines: Macros for `srcs`.
      scenarios: Each is checked on its own, as argv[1]. `shard_count` spreads them out.
      args: Options of `poolproof check`.
      **kwargs: What any test takes.
    """

    # Bazel gives a test one core, unless told otherwise.
    args = ["--jobs=1"] + ["'--scenario={}'".format(each) for each in scenarios] + args

    # That reduction is made as the model is built.
    optimise = not any([arg.endswith(("unreduced", "optimising")) for arg in args])
    _model(_model_test, name, srcs, deps, copts, defines, args = args, optimise = optimise, **kwargs)
