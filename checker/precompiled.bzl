"""Libraries whose sources share one precompiled header. It more than halves their build time."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "CPP_COMPILE_ACTION_NAME")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "cc_library")

# Bazel's own compile action rejects the absolute paths that a precompiled header holds.
def _compile(ctx, source, extension, flags, inputs = []):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, unsupported_features = ["module_maps"])
    context = ctx.attr.headers[CcInfo].compilation_context
    output = ctx.actions.declare_file("{}/{}.{}".format(ctx.label.name, source.basename, extension))
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        source_file = source.path,
        output_file = output.path,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts + flags,
        quote_include_directories = context.quote_includes,
        system_include_directories = context.system_includes,
        use_pic = True,
    )
    action = {"action_name": CPP_COMPILE_ACTION_NAME, "feature_configuration": features}
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**action),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **action),
        env = {"PWD": "/proc/self/cwd"},  # The same in every sandbox.
        inputs = depset([source] + inputs, transitive = [context.headers, toolchain.all_files]),
        outputs = [output],
        mnemonic = "CppCompile",
        progress_message = "Compiling " + source.short_path,
    )
    return output

def _objects_impl(ctx):
    flags = ["-xc++-header", "-fpch-instantiate-templates", "-Xclang=-fno-pch-timestamp"]
    header = _compile(ctx, ctx.file.precompile, "pch", flags)
    objects = [
        _compile(ctx, source, "pic.o", ["-include-pch", header.path], [header, ctx.file.precompile])
        for source in ctx.files.srcs
        if source != ctx.file.precompile
    ]
    return [DefaultInfo(files = depset(objects))]

_objects = rule(
    _objects_impl,
    attrs = {
        "copts": attr.string_list(),
        "headers": attr.label(providers = [CcInfo]),
        "precompile": attr.label(allow_single_file = True),
        "srcs": attr.label_list(allow_files = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)

def precompiled_library(name, precompile, srcs, copts, deps, hdrs = [], **kwargs):
    """A static library whose sources all start from the compiled form of one file.

    Args:
      name: The library's name.
      precompile: A source that includes what most of `srcs` do. Each must still name its own.
      srcs: The sources, with no headers.
      copts: Compiler flags.
      deps: Libraries.
      hdrs: All else that the sources include.
      **kwargs: What any target takes.
    """
    cc_library(name = name + "_headers", textual_hdrs = hdrs, deps = deps)
    _objects(name = name + "_objects", precompile = precompile, srcs = srcs, copts = copts, headers = name + "_headers")
    cc_library(name = name, srcs = [name + "_objects"], textual_hdrs = hdrs, deps = deps, linkstatic = True, **kwargs)
