name: test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install GCC 16, as docs/installing.md describes
        run: |
          micromamba create --yes --prefix /opt/gcc --override-channels --channel conda-forge gxx_impl_linux-64=16
          echo /opt/gcc/lib >/etc/ld.so.conf.d/00-gcc.conf && ldconfig
          mkdir -p /usr/lib/llvm-22/bin
          echo "--gcc-install-dir=$(echo /opt/gcc/lib/gcc/*/16.*)" >/usr/lib/llvm-22/bin/x86_64-pc-linux-gnu.cfg
      - run: ./bazelw test //...
