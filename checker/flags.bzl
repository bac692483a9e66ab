"""The checker is compiled the same way whatever the build's mode, as its speed is the point."""

load("//tools:warnings.bzl", "WARNINGS")

TOOL_FLAGS = WARNINGS + ["-std=c++23", "-fno-sanitize=all", "-U_FORTIFY_SOURCE"]

# For the code that is linked into each model.
RUNTIME_FLAGS = TOOL_FLAGS + ["-O2", "-march=x86-64-v3", "-fno-stack-protector"] + select({
    Label("//checker:checked"): ["-UNDEBUG"],
    "//conditions:default": ["-DNDEBUG"],
})

# Gives bitcode just as the source reads, with its asserts on. These follow the user's own flags.
BITCODE_FLAGS = [
    "-emit-llvm",
    "-g",
    "-gno-key-instructions",
    "-O1",
    "-Xclang=-disable-llvm-passes",
    "-UNDEBUG",
    "-U_FORTIFY_SOURCE",
    "-fstrict-enums",
    "-fno-lto",
    "-fno-sanitize=all",
    "-fno-stack-protector",
    "-Wno-atomic-alignment",
    "-mcx16",
]
