load("@poolproof//checker:model.bzl", "model_test")
load("@poolproof//stress:tsan_test.bzl", "tsan_test")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

cc_binary(
    name = "app",
    srcs = ["app.cc"],
    deps = ["@poolproof//reference"],
)

[
    (
        cc_library(
            name = variant + "_pool",
            srcs = ["my_pool.cc"],
            hdrs = [
                "my_adapter.h",
                "my_pool.h",
            ],
            local_defines = defines,
            deps = ["@poolproof//models/oracles"],
        ),
        model_test(
            name = variant + "_model",
            srcs = ["my_model.cc"],
            scenarios = ["NoLostTask"],
            deps = [variant + "_pool"],
        ),
        tsan_test(
            name = variant + "_stress_test",
            srcs = ["my_stress_test.cc"],
            deps = [
                variant + "_pool",
                "@poolproof//stress",
            ],
        ),
    )
    for variant, defines in [
        ("my", []),
        (
            "broken",
            ["FORGET_THE_LOCK"],
        ),
    ]
]
