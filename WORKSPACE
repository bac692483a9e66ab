workspace(name = "poolproof")

load("//tools:dependencies.bzl", "poolproof_dependencies")

poolproof_dependencies()
