"""A cc_test whose whole dependency graph is built with ThreadSanitizer."""

load("@rules_cc//cc:defs.bzl", "cc_binary")

_FEATURES = "//command_line_option:features"

# A target's own `features` would leave its dependencies uninstrumented, and their races unseen.
def _add_tsan(settings, _attr):
    features = settings[_FEATURES]

    # The two cannot be combined, and whoever asks for AddressSanitizer wants these tests under it.
    if "asan" in features or "tsan" in features:
        return {_FEATURES: features}
    return {_FEATURES: features + ["tsan"]}

_tsan = transition(implementation = _add_tsan, inputs = [_FEATURES], outputs = [_FEATURES])

def _impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.binary, is_executable = True)
    return [
        DefaultInfo(executable = executable, runfiles = ctx.attr.binary[0][DefaultInfo].default_runfiles),
        RunEnvironmentInfo({"TSAN_OPTIONS": "halt_on_error=1"} | ctx.attr.env),
    ]

_tsan_test = rule(
    _impl,
    attrs = {
        "binary": attr.label(cfg = _tsan, executable = True),
        "env": attr.string_dict(),
    },
    test = True,
)

_TEST_ATTRIBUTES = ["args", "env", "flaky", "shard_count", "size", "tags", "target_compatible_with", "timeout", "visibility"]

def tsan_test(name, **kwargs):
    """Like cc_test, but the test and all it depends on run under ThreadSanitizer.

    Args:
      name: The test's name.
      **kwargs: The attributes of cc_test.
    """
    test_attributes = {key: kwargs.pop(key) for key in _TEST_ATTRIBUTES if key in kwargs}
    cc_binary(name = name + "_bin", testonly = True, tags = ["manual"], **kwargs)
    _tsan_test(name = name, binary = name + "_bin", **test_attributes)
