"""The repositories poolproof builds with. All are local, and each is read only when used."""

def _rules_python_stub_impl(ctx):
    ctx.file("python/BUILD", "")
    ctx.file("python/defs.bzl", "def py_binary(**_): pass\ndef py_test(**_): pass\n")

# Bazel's own tools load rules_python, though nothing here runs Python.
_rules_python_stub = repository_rule(_rules_python_stub_impl)

def _installed_library_impl(ctx):
    prefix = ctx.attr.prefix or ctx.getenv(ctx.attr.prefix_variable) or ctx.getenv("CONDA_PREFIX", "/usr")
    for path in ctx.attr.paths:
        if not ctx.path(prefix + "/" + path).exists:
            fail("{}/{} is missing: {}.".format(prefix, path, ctx.attr.remedy))
        ctx.symlink(prefix + "/" + path, path)
    ctx.file("BUILD", """cc_library(
    hdrs = glob(["include/**"]),
    includes = ["include"],
    visibility = ["//visibility:public"],
    {}
)""".format(ctx.attr.library))

_installed_library = repository_rule(
    _installed_library_impl,
    attrs = {
        "library": attr.string(),
        "paths": attr.string_list(),
        "prefix": attr.string(),
        "prefix_variable": attr.string(),
        "remedy": attr.string(),
    },
    local = True,
)

def _unless_defined(rule, name, **kwargs):
    if not native.existing_rule(name):
        rule(name = name, **kwargs)

def _declare_installed_libraries(_ctx = None):
    _unless_defined(
        _installed_library,
        "catch2",
        library = 'name = "catch2_main", srcs = glob(["lib/*"]),',
        paths = ["include/catch2", "lib/libCatch2.so.3.16.0", "lib/libCatch2Main.so.3.16.0"],
        prefix_variable = "CATCH2_PREFIX",
        remedy = "set CATCH2_PREFIX to where Catch2 3.16.0 is installed",
    )
    _unless_defined(
        _installed_library,
        "taskflow",
        library = 'name = "taskflow",',
        paths = ["include/taskflow"],
        prefix_variable = "TASKFLOW_PREFIX",
        remedy = "set TASKFLOW_PREFIX to where Taskflow is installed",
    )
    _unless_defined(
        _installed_library,
        "llvm22",
        library = 'name = "llvm", linkopts = ["-lLLVM-22"],',
        paths = ["include/llvm", "include/llvm-c"],
        prefix = "/usr/lib/llvm-22",
        remedy = "install the Debian package llvm-22-dev",
    )

# For MODULE.bazel.
installed_libraries = module_extension(_declare_installed_libraries)

# buildifier: disable=unnamed-macro
def poolproof_dependencies():
    """Declares each repository that the workspace has not declared already."""
    _unless_defined(native.local_repository, "rules_cc", path = "/usr/share/bazel/rules/cc")
    _unless_defined(native.local_repository, "bazel_skylib", path = "/usr/share/bazel/tools/skylib")
    _unless_defined(_rules_python_stub, "rules_python")
    _declare_installed_libraries()
