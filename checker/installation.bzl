"""Lays the checker out as it is installed: it finds its parts relative to its executable."""

CheckerInfo = provider("An installed checker.", fields = ["executable", "files", "overlay"])

_FOLDER = "poolproof/"

def _objects(library):
    inputs = library[CcInfo].linking_context.linker_inputs.to_list()
    return [file for input in inputs for each in input.libraries for file in each.pic_objects or each.objects]

def _copy(ctx, source, path):
    copy = ctx.actions.declare_file(_FOLDER + path)
    ctx.actions.run(
        executable = "cp",
        arguments = [source.path, copy.path],
        inputs = [source],
        outputs = [copy],
        use_default_shell_env = True,
    )
    return copy

def _combine(ctx, tool, flags, library, path):
    combined = ctx.actions.declare_file(_FOLDER + path)
    objects = _objects(library)
    ctx.actions.run(
        executable = tool,
        arguments = flags + ["-o", combined.path] + [file.path for file in objects],
        inputs = objects,
        outputs = [combined],
        use_default_shell_env = True,
    )
    return combined

def _installation_impl(ctx):
    executable = _copy(ctx, ctx.executable.main, "bin/poolproof")
    files = [
        executable,
        _combine(ctx, "ld.lld-22", ["-r"], ctx.attr.runtime, "lib/poolproof/runtime.o"),
        _combine(ctx, "llvm-link-22", [], ctx.attr.intercept, "lib/poolproof/intercept.bc"),
        _copy(ctx, ctx.file.model_header, "include/checker/model.h"),
    ] + [
        _copy(ctx, header, "lib/poolproof/overlay/" + header.path.partition("/overlay/")[2])
        for header in ctx.files.overlay
    ]
    return [
        DefaultInfo(executable = executable, files = depset(files), runfiles = ctx.runfiles(files)),
        CheckerInfo(
            executable = executable,
            files = files,
            overlay = executable.dirname.removesuffix("bin") + "lib/poolproof/overlay",
        ),
    ]

installation = rule(
    _installation_impl,
    executable = True,
    attrs = {
        "intercept": attr.label(providers = [CcInfo]),
        # The target configuration spares building the checker twice. Nothing cross-compiles it.
        "main": attr.label(executable = True, cfg = "target"),
        "model_header": attr.label(allow_single_file = True),
        "overlay": attr.label(),
        "runtime": attr.label(providers = [CcInfo]),
    },
)

def _command_impl(ctx):
    checker = ctx.attr.checker[CheckerInfo]
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = checker.executable, is_executable = True)
    files = checker.files + [link]
    return [DefaultInfo(executable = link, files = depset(files), runfiles = ctx.runfiles(files))]

command = rule(
    _command_impl,
    doc = "A link to the installed executable.",
    executable = True,
    attrs = {"checker": attr.label(providers = [CheckerInfo])},
)
