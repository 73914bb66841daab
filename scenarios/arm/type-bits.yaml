about: Discard mode comes with v1p2, and the masks and further types of the filter with v1p4.
machine: arm-max
needs: [spe, "source:spe-discard", "source:spe-extended-types"]
matrix:
  spe:  # The driver ignores the bits that have no meaning.
    - {version: v1p1, bits: fffff807ffffffff}
    - {version: v1p2, bits: fffff80fffffffff}
    - {version: v1p4, bits: ffffffffffffffff}
cpu: {spe-version: $version}
workload: accepted-bits.c
args: [arm_spe_0, 1024, config]
expect:
  count: 0
  output: '^config: 0x$bits$'
