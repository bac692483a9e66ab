"""Packs the installed checker, the public headers and the CMake package into one archive."""

load("//checker:installation.bzl", "CheckerInfo")

def _archive_impl(ctx):
    checker = ctx.attr.checker[CheckerInfo]
    named = [ctx.outputs.out, checker.executable, ctx.file._config, ctx.file._version]
    ctx.actions.run(
        executable = ctx.file._pack,
        arguments = [file.path for file in named + ctx.files.headers],
        inputs = checker.files + ctx.files.headers + [ctx.file._config, ctx.file._version],
        outputs = [ctx.outputs.out],
        mnemonic = "Pack",
        use_default_shell_env = True,
    )

archive = rule(
    _archive_impl,
    attrs = {
        "checker": attr.label(providers = [CheckerInfo]),
        "headers": attr.label_list(allow_files = True),
        "out": attr.output(),
        "_config": attr.label(default = ":poolproofConfig.cmake", allow_single_file = True),
        "_pack": attr.label(default = ":pack.sh", allow_single_file = True),
        "_version": attr.label(default = ":poolproofConfigVersion.cmake.in", allow_single_file = True),
    },
)
