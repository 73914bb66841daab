# SPDX-License-Identifier: GPL-2.0-or-later
# Reads guest-kernel/mutation/survivors, then the mutants. Lists those that survive, then the score.

function row(name, part, changing) {
    changing = n[part, "caught"] + n[part, "gap"] + n[part, "unexplained"]
    printf "| %s | %d |", name, n[part]
    for (i = 1; i <= kinds; i++) printf " %d |", n[part, kind[i]]
    printf " %.1f%% |\n", changing ? 100 * n[part, "caught"] / changing : 100
    return n[part, "caught"] >= 0.97 * changing
}

BEGIN { kinds = split("caught equivalent failure hardware gap unexplained", kind) }

NR == FNR {
    if (/^[0-9a-f]/) {
        reason[$1] = $2
        id = $1
        sub(/^[^ ]+ +[^ ]+ +/, "")
        why[id] = $0
    }
    next
}

{
    getline line <(verdicts "/" $1)
    close(verdicts "/" $1)
    split(line, verdict)
    if (verdict[2] == "same-code") {
        reason[$1] = "equivalent"
        why[$1] = "the compiler makes the same code"
    }
    outcome = verdict[2] == "caught" ? "caught" : $1 in reason ? reason[$1] : "unexplained"
    if (!($2 in n)) part[++parts] = $2
    n[$2]++; n[$2, outcome]++; n["all"]++; n["all", outcome]++
    if (outcome != "caught") printf "%s\n    %s: %s\n", $0, outcome, $1 in why ? why[$1] : verdict[2]
}

END {
    printf "\n| Part | mutants |"
    for (i = 1; i <= kinds; i++) printf " %s |", kind[i]
    printf " score |\n|---|---|---|---|---|---|---|---|---|\n"
    for (p = 1; p <= parts; p++) row(part[p], part[p])
    exit !row("all", "all")
}
