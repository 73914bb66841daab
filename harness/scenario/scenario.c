/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "scenario/scenario.h"

#include "scenario/matrix.h"
#include "scenario/properties.h"
#include "scenario/vacuous.h"
#include "scenario/variables.h"
#include "scenario/yaml-file.h"

#define DEFAULT_TIMEOUT 60
#define TIMEOUT_MAX 86400
/* Half of what Linux keeps, so that those of the testbed and the user fit too. */
#define BOOT_ARGUMENTS_MAX 1024
#define EVENTS_MAX (AGENT_EVENTS_MAX / GUEST_CPUS_MAX)

static void parse_machine(Scenario *scenario, const Node *root, const Node *matrix_values)
{
    Reader *reader = &scenario->reader;
    const Node *node = node_get(root, "machine");
    const Node *varied = NULL;
    g_autoptr(GError) error = NULL;

    for (guint i = matrix_values->count; i-- > 0;) {
        varied = g_ascii_strcasecmp(matrix_values->items[i].key, "machine")
                     ? varied
                     : &matrix_values->items[i];
    }
    if (!node) {
        node = varied;
    } else if (varied && g_strcmp0(node->text, varied->text) != 0) {
        reader_fail(reader, node->line, "'machine' is in the matrix too");
    }
    if (!node || !node_text(reader, node)) {
        reader_fail(reader, root->line, "a scenario needs 'machine'");
        return;
    }
    scenario->machine = machine_find(node->text, &error);
    if (error) {
        reader_fail(reader, node->line, "%s", error->message);
    }
}

static const char **parse_defines(Reader *reader, const Node *node)
{
    const Node *map = node_map(reader, node, NULL);
    const char **words = reader_new(reader, const char *, map ? map->count : 0);

    for (guint i = 0; map && i < map->count; i++) {
        const char *value = node_text(reader, &map->items[i]);

        if (!g_regex_match_simple("^[A-Za-z_]\\w*(\\([\\w ,.]*\\))?\\z", map->items[i].key, 0, 0)) {
            reader_fail(reader, map->items[i].key_line, "'%s' is not the name of a macro",
                        map->items[i].key);
        }
        words[i] = reader_own(reader, g_strconcat("-D", map->items[i].key, "=", value, NULL));
    }
    return words;
}

static void parse_guest(Scenario *scenario, const Node *root)
{
    Reader *reader = &scenario->reader;
    const char **arguments = node_texts(reader, node_get(root, "boot_args"));

    scenario->cpu_properties = properties_parse(reader, node_get(root, "cpu"), scenario->machine);
    scenario->boot_arguments = reader_own(reader, g_strjoinv(" ", (char **)arguments));
    if (strlen(scenario->boot_arguments) > BOOT_ARGUMENTS_MAX) {
        reader_fail(reader, node_get(root, "boot_args")->key_line,
                    "'boot_args' has over %d characters", BOOT_ARGUMENTS_MAX);
    }
    scenario->cpus = node_number(reader, node_get(root, "cpus"), 1, GUEST_CPUS_MAX, 1);
    scenario->el2 = node_word(reader, node_get(root, "el2"), el2_names, EL2_OFF);
    if (scenario->el2 && scenario->machine && scenario->machine->vendor != VENDOR_ARM) {
        reader_fail(reader, node_get(root, "el2")->key_line, "only Arm machines have 'el2'");
    }
    scenario->unprivileged = node_word(reader, node_get(root, "user"), KEYS("root", "nobody"), 0);
    scenario->realtime =
        node_boolean(reader, node_get(root, "realtime"), !node_get(root, "commands"));
    scenario->exact_timing = node_boolean(reader, node_get(root, "exact_timing"), FALSE);
    scenario->simulate_caches = node_boolean(reader, node_get(root, "caches"), TRUE);
    scenario->timeout =
        node_number(reader, node_get(root, "timeout"), 1, TIMEOUT_MAX, DEFAULT_TIMEOUT);
    scenario->boot_timeout =
        node_number(reader, node_get(root, "boot_timeout"), 1, TIMEOUT_MAX, DEFAULT_BOOT_TIMEOUT);
}

static void parse_memory(Scenario *scenario, const Node *node)
{
    Reader *reader = &scenario->reader;
    const Node *map = node_map(reader, node, NULL);

    scenario->range_count = map ? map->count : 0;
    scenario->ranges = reader_new(reader, MemoryRange, scenario->range_count);
    for (guint i = 0; map && i < map->count; i++) {
        const Node *item = &map->items[i];
        MemoryRange *range = &scenario->ranges[i];
        SymbolUse use = {item->key, item->key_line, &range->symbol};

        node_map(reader, item, KEYS("source", "latency", "tlb", "traits", "size"));
        if (!node_get(item, "source") || !node_get(item, "latency")) {
            reader_fail(reader, item->key_line, "a range needs 'source' and 'latency'");
        }
        range->outcome.source = node_word(reader, node_get(item, "source"), source_names, 0);
        range->outcome.tlb = node_word(reader, node_get(item, "tlb"), tlb_names, TLB_L1);
        range->outcome.latency =
            node_number(reader, node_get(item, "latency"), 0, RANGE_LATENCY_MAX, 0);
        for (guint j = 0; j < node_length(node_get(item, "traits")); j++) {
            range->outcome.traits |=
                1U << node_word(reader, node_item(node_get(item, "traits"), j), trait_names, 0);
        }
        range->size = node_number(reader, node_get(item, "size"), 1, G_MAXUINT64, 0);
        range->symbol.field = FIELD_NONE;
        g_array_append_val(scenario->symbol_uses, use);
    }
}

static void parse_workload(Scenario *scenario, const Node *root)
{
    Reader *reader = &scenario->reader;
    const Node *workload = node_get(root, "workload"), *commands = node_get(root, "commands");
    const Node *arguments = node_get(root, "args"), *defines = node_get(root, "defines");
    const Node *files = node_get(root, "files");

    scenario->workload = node_text(reader, workload);
    scenario->workload_line = workload ? workload->line : 0;
    scenario->workload_is_built =
        scenario->workload && !g_regex_match_simple("\\.[^/]*$", scenario->workload, 0, 0);
    scenario->files = node_texts(reader, files);
    scenario->files_line = files ? files->line : 0;
    scenario->compiler_flags = parse_defines(reader, defines);
    scenario->arguments = node_texts(reader, arguments);
    scenario->commands = node_texts(reader, commands);
    if (!workload && !node_length(commands)) {
        reader_fail(reader, root->line, "a scenario needs 'workload' or 'commands'");
    } else if (workload && scenario->workload && !scenario->workload_is_built &&
               glob_find(KEYS("*.c", "*.S", "*.s"), workload->text) < 0) {
        reader_fail(reader, workload->line,
                    "a workload is a .S or .c file, or a program with no dot in its name, and '%s' "
                    "is not; put a script in 'files'",
                    workload->text);
    } else if (arguments && commands) {
        reader_fail(reader, arguments->key_line, "with 'commands', put the arguments there");
    } else if (defines && (!workload || scenario->workload_is_built)) {
        reader_fail(reader, defines->key_line, "'defines' needs a workload to compile");
    }
}

static const char **parse_events(Scenario *scenario, const Node *list)
{
    Reader *reader = &scenario->reader;
    const char **names = reader_new(reader, const char *, node_length(list));

    if (node_length(list) > EVENTS_MAX) {
        reader_fail(reader, list->line, "a scenario has at most %d events", EVENTS_MAX);
    }
    scenario->event_count = node_length(list);
    scenario->events = reader_new(reader, Event, scenario->event_count);
    for (guint i = 0; i < scenario->event_count && !reader->error; i++) {
        Event *event = &scenario->events[i];

        event_parse(reader, node_item(list, i),
                    scenario->machine ? scenario->machine->architecture : architectures, names,
                    event);
        if (word_find(names, event->name) >= 0) {
            reader_fail(reader, event->line, "two events are named '%s'", event->name);
        }
        names[i] = event->name;
    }
    return names;
}

/*
 * An event that follows more than one task is opened on each CPU, and any other just once, so the
 * two kinds share no group. The kernel refuses the other mistakes, which a scenario may be testing.
 */
static const char *group_mistake(const Scenario *scenario, guint index)
{
    const Event *member = &scenario->events[index], *leader = &scenario->events[member->leader];
    guint64 member_inherits = event_known_attr(member).fields.inherit;
    guint64 leader_inherits = event_known_attr(leader).fields.inherit;
    gboolean left_to_kernel =
        scenario->expect.events[index].open_error &&
        (member->system_wide || member_inherits) == (leader->system_wide || leader_inherits);

    if (scenario->expect.events[member->leader].open_error) {
        return "that event is expected not to open";
    }
    if (left_to_kernel) {
        return NULL;
    }
    if (member->system_wide != leader->system_wide) {
        return "they differ in 'scope'";
    }
    if (member_inherits != leader_inherits) {
        return "they differ in 'inherit'";
    }
    return leader->leader >= 0 ? "that event is itself a member of a group" : NULL;
}

static void check_groups(Scenario *scenario)
{
    for (guint i = 0; i < scenario->event_count && !scenario->reader.error; i++) {
        const Event *event = &scenario->events[i];
        const char *mistake = event->leader >= 0 ? group_mistake(scenario, i) : NULL;

        if (mistake) {
            reader_fail(&scenario->reader, event->line,
                        "%s cannot be in the group of '%s', since %s", event->text,
                        scenario->events[event->leader].name, mistake);
        }
    }
}

static void parse_known_failure(Reader *reader, const Node *node, KnownFailure *known)
{
    node = node_map(reader, node, KEYS("fix", "findings", "sometimes"));
    /* An empty one is for the rows of a matrix that have none. */
    if (node && node->count && (!node_get(node, "fix") || !node_get(node, "findings"))) {
        reader_fail(reader, node->key_line, "'known_failure' needs 'fix' and 'findings'");
    }
    known->fix = node_text(reader, node_get(node, "fix"));
    known->has_patch = known->fix && g_ascii_strcasecmp(known->fix, NO_FIX) != 0;
    known->line = node ? node->key_line : 0;
    known->findings = line_patterns_parse(reader, node_get(node, "findings"));
    known->sometimes = line_patterns_parse(reader, node_get(node, "sometimes"));
}

static void parse_scenario(Scenario *scenario, const Node *root, const Node *matrix_values)
{
    Reader *reader = &scenario->reader;
    ConditionParser parser = {.reader = reader, .symbol_uses = scenario->symbol_uses};
    const char *about = node_text(reader, node_get(root, "about"));
    const Node *revision = node_get(root, "revision");

    scenario->about = reader_own(reader, g_strchomp(g_strdup(about ? about : "")));
    g_strdelimit((char *)scenario->about, "\n", ' ');
    scenario->needs = node_get(root, "needs");
    node_texts(reader, scenario->needs);
    scenario->revisions = node_texts(reader, revision);
    scenario->revision_line = revision ? revision->line : 0;
    parse_machine(scenario, root, matrix_values);
    parse_guest(scenario, root);
    parse_workload(scenario, root);
    parse_memory(scenario, node_get(root, "memory"));
    scenario->faults = faults_parse(reader, node_get(root, "inject"), scenario->machine);
    scenario->window = node_texts(reader, node_get(root, "sweep"));
    parser.event_names = parse_events(scenario, node_get(root, "events"));
    scenario->own_events = node_boolean(reader, node_get(root, "own_events"), FALSE);
    scenario->driver_drops = patterns_parse(&parser, node_get(root, "driver_drops"));
    if (!node_get(root, "expect")) {
        reader_fail(reader, root->line, "a scenario needs 'expect'");
    }
    expectations_parse(&parser, node_get(root, "expect"), &scenario->expect);
    check_groups(scenario);
    parse_known_failure(reader, node_get(root, "known_failure"), &scenario->known_failure);
}

void scenario_free(gpointer scenario)
{
    reader_clear(&((Scenario *)scenario)->reader);
    g_array_unref(((Scenario *)scenario)->symbol_uses);
    g_free(scenario);
}

static gboolean take_error(Reader *reader, GError **error)
{
    if (!reader->error) {
        return FALSE;
    }
    g_propagate_error(error, g_steal_pointer(&reader->error));
    return TRUE;
}

/* Or each row would get a copy of all the others. */
static const Node *without_matrix(Reader *reader, const Node *root)
{
    Node *rest = reader_new(reader, Node, 0);

    *rest = (Node){
        .kind = NODE_MAP, .line = root->line, .items = reader_new(reader, Node, root->count)};
    for (guint i = 0; i < root->count; i++) {
        if (!g_str_equal(root->items[i].key, "matrix")) {
            rest->items[rest->count++] = root->items[i];
        }
    }
    return rest;
}

gboolean scenario_load(const char *path, const char *name, GPtrArray *scenarios, GError **error)
{
    g_auto(Reader) file;
    MatrixRow *rows = NULL;
    const Node *root, *matrix;
    guint count;

    reader_init(&file, path);
    root = node_map(&file, yaml_file_load(&file),
                    KEYS("about", "machine", "matrix", "needs", "revision", "cpu", "cpus", "el2",
                         "boot_args", "user", "realtime", "exact_timing", "caches", "timeout",
                         "boot_timeout", "workload", "files", "defines", "args", "commands",
                         "memory", "events", "own_events", "driver_drops", "inject", "sweep",
                         "expect", "known_failure"));
    matrix = node_get(root, "matrix");
    count = matrix_expand(&file, matrix, &rows);
    root = count ? without_matrix(&file, root) : NULL;
    for (guint i = 0; i < count; i++) {
        Scenario *scenario = g_new0(Scenario, 1);
        Reader *reader = &scenario->reader;
        const Node *own_root;

        g_ptr_array_add(scenarios, scenario);
        reader_init(reader, path);
        reader->bytes = file.bytes;
        scenario->symbol_uses = g_array_new(FALSE, FALSE, sizeof(SymbolUse));
        scenario->name = reader_own(reader, g_strjoin("@", name, rows[i].label, NULL));
        own_root = variables_substitute(reader, root, &rows[i].values);
        if (!reader->error) {
            parse_scenario(scenario, own_root, &rows[i].values);
        }
        file.bytes = reader->bytes;
        if (take_error(reader, error)) {
            return FALSE;
        }
    }
    if (count) {
        variables_check_used(&file, matrix, root);
    }
    return !take_error(&file, error);
}

gboolean scenario_bind(Scenario *scenario, const Symbols *symbols, GError **error)
{
    for (guint i = 0; i < scenario->symbol_uses->len; i++) {
        const SymbolUse *use = &g_array_index(scenario->symbol_uses, SymbolUse, i);
        const Symbol *symbol = symbols_find(symbols, use->name);

        if (!symbol && use->factor->field != FIELD_NONE) {
            continue;
        }
        if (!symbol) {
            reader_fail(&scenario->reader, use->line,
                        "unknown symbol '%s': %s has none of that name", use->name,
                        scenario->workload ? scenario->workload : "with no workload, it");
            break;
        }
        if (symbols_are_relocated(symbols)) {
            reader_fail(&scenario->reader, use->line,
                        "'%s' has no fixed address; link %s with -no-pie", use->name,
                        scenario->workload);
            break;
        }
        use->factor->field = FIELD_NONE;
        use->factor->value = symbol->address;
        use->factor->size = symbol->size;
    }
    if (!scenario->reader.error) {
        refuse_vacuous_checks(scenario);
    }
    return !take_error(&scenario->reader, error);
}

gboolean scenario_driver_drops(const Scenario *scenario, const Sample *fields, guint *which)
{
    for (guint i = 0; i < scenario->driver_drops.count; i++) {
        if (!pattern_misses(&scenario->driver_drops.items[i], fields)) {
            if (which) {
                *which = i;
            }
            return TRUE;
        }
    }
    return FALSE;
}

char *scenario_program_name(const Scenario *scenario)
{
    char *name = g_path_get_basename(scenario->workload);
    char *dot = strrchr(name, '.');

    if (dot && dot != name) {
        *dot = '\0';
    }
    return name;
}
