about: A sample within the call that enables the shadow stack has the old SSP or the new one.
machine: intel-dmr
needs: ssp-regs
revision: ssp-final
workload: enable-shadow-stack.S
events:
  - {open: instructions:k, period: 1009, user_regs: [ip, ssp]}
expect:
  where:
    - {match: {user_regs.ip: enabled}, some: [{user_regs.ssp: 0}, {user_regs.ssp: "!= 0"}]}
