/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "affected/assembly.h"

#include "common/words.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_."

typedef struct {
    Assembly *assembly;
    char *copy;        /* of the source, with a NUL for each line end */
    GPtrArray *lines;  /* into @copy, stripped */
    GHashTable *names; /* what stands for each name that the compiler has numbered */
    GHashTable *typed; /* the names of functions */
    GPtrArray *scopes; /* lines such as .globl, whose order means nothing */
    const char *section, *alignment;
    guint next; /* in @lines */
} Parser;

static const char *line_at(const Parser *parser, guint index)
{
    return index < parser->lines->len ? parser->lines->pdata[index] : "";
}

static gboolean starts_with_word(const char *line, const char *const *words)
{
    gsize length = strcspn(line, " \t");

    for (; *words; words++) {
        if (strncmp(line, *words, length) == 0 && !(*words)[length]) {
            return TRUE;
        }
    }
    return FALSE;
}

static char *first_operand(const char *line)
{
    line += strcspn(line, " \t");
    line += strspn(line, " \t");
    return g_strndup(line, strspn(line, NAME_CHARACTERS));
}

/* NULL unless the line is just a label. */
static char *label_of(const char *line)
{
    gsize length = strspn(line, NAME_CHARACTERS);

    return length && g_str_equal(line + length, ":") ? g_strndup(line, length) : NULL;
}

static gboolean is_string(const char *line)
{
    return starts_with_word(line, WORDS(".string", ".ascii", ".base64"));
}

static gboolean is_numbered(const char *name)
{
    const char *dot = strrchr(name, '.');

    return g_str_has_prefix(name, ".L") || (dot && g_ascii_isdigit(dot[1]));
}

static gboolean ends_function(const char *line, const char *name)
{
    g_autofree char *sized = g_str_has_prefix(line, ".size") ? first_operand(line) : NULL;

    return g_strcmp0(sized, name) == 0;
}

/* A string is known by its text, and anything else by its place among those like it. */
static void name_definition(Parser *parser, guint index, const char *name, guint *count)
{
    GString *text = g_string_new(NULL);

    while (g_str_has_prefix(name, ".LC") && is_string(line_at(parser, ++index))) {
        g_string_append(text, line_at(parser, index));
    }
    if (!text->len) {
        g_string_printf(text, "%.*s#%u", (int)(strrchr(name, '.') - name), name, (*count)++);
    }
    g_hash_table_insert(parser->names, g_strdup(name), g_string_free(text, FALSE));
}

/* An edit renumbers every later constant and static variable of its file. */
static void find_names(Parser *parser)
{
    g_autofree char *function = NULL;
    guint count = 0;

    for (guint i = 0; i < parser->lines->len; i++) {
        const char *line = line_at(parser, i);
        g_autofree char *name = NULL;

        if (function) {
            if (ends_function(line, function)) {
                g_clear_pointer(&function, g_free);
            }
            continue;
        }
        if (g_str_has_prefix(line, ".type") && g_str_has_suffix(line, "function")) {
            g_hash_table_add(parser->typed, first_operand(line));
        }
        name =
            starts_with_word(line, WORDS(".local", ".set")) ? first_operand(line) : label_of(line);
        if (name && g_hash_table_contains(parser->typed, name)) {
            function = label_of(line);
        } else if (name && is_numbered(name) && !g_hash_table_contains(parser->names, name)) {
            name_definition(parser, i, name, &count);
        }
    }
}

static void add_name(const Parser *parser, const char *name, GString *text, GPtrArray *labels)
{
    const char *known = g_hash_table_lookup(parser->names, name);

    if (known) {
        g_string_append(text, known);
    } else if (labels && g_str_has_prefix(name, ".L")) {
        g_string_append_c(text, '@');
        g_ptr_array_add(labels, g_strdup(name));
    } else if (g_str_has_prefix(name, "__UNIQUE_ID_") || g_str_has_prefix(name, "__initcall__")) {
        /* These hold a line number or __COUNTER__, and no code refers to them. */
        for (; *name; name++) {
            g_string_append_len(text, name, !g_ascii_isdigit(*name));
        }
    } else {
        g_string_append(text, name);
    }
}

/* The line number of a WARN or BUG is left out: only a scenario that fails reads it. */
static void add_line(const Parser *parser, const char *line, GString *text, GPtrArray *labels)
{
    const char *number = strstr(line, "__bug_table") ? strstr(line, ".short ") : NULL;

    if (starts_with_word(line, WORDS("#", "//", ".loc")) ||
        g_str_has_suffix(line, "bug_entry::line")) {
        return;
    }
    if (is_string(line)) {
        g_string_append(text, line);
        line = "";
    }
    while (*line) {
        gsize length = strspn(line, NAME_CHARACTERS);

        if (line == number) {
            length = strcspn(line, ";");
        } else if (length && (*line == '_' || memchr(line, '.', length))) {
            g_autofree char *name = g_strndup(line, length);

            add_name(parser, name, text, labels);
        } else {
            length = MAX(length, 1);
            g_string_append_len(text, line, (gssize)length);
        }
        line += length;
    }
    g_string_append_c(text, '\n');
}

/* Takes the next line, or all of a block of inline assembly. */
static void take_lines(Parser *parser, GString *text, GPtrArray *labels)
{
    gboolean is_block = g_str_equal(line_at(parser, parser->next), "#APP");
    const char *line;

    do {
        line = line_at(parser, parser->next++);
        add_line(parser, line, text, labels);
    } while (is_block && !g_str_equal(line, "#NO_APP") && parser->next < parser->lines->len);
}

/* Takes the next line if it only says where the lines after it go. */
static gboolean take_placement(Parser *parser)
{
    const char *line = line_at(parser, parser->next);

    if (starts_with_word(line, WORDS(".section", ".text", ".data", ".bss"))) {
        parser->section = line;
    } else if (starts_with_word(line, WORDS(".align", ".p2align"))) {
        parser->alignment = line;
    } else if (*line && !g_str_has_prefix(line, ".cfi_") &&
               !starts_with_word(line, WORDS(".file", ".loc", ".type"))) {
        return FALSE;
    }
    parser->next++;
    return TRUE;
}

static void clear_step(gpointer pointer)
{
    Step *step = pointer;

    g_free(step->text);
    g_clear_pointer(&step->targets, g_array_unref);
}

static void function_free(gpointer pointer)
{
    Function *function = pointer;

    g_free(function->name);
    g_free(function->section);
    g_array_unref(function->steps);
    g_free(function);
}

/* A label that is not in @places is inside a block of inline assembly, and leads nowhere else. */
static void link_step(Step *step, const GPtrArray *labels, GHashTable *places)
{
    step->targets = labels->len ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL;
    for (guint i = 0; i < labels->len; i++) {
        guint target = GPOINTER_TO_UINT(g_hash_table_lookup(places, labels->pdata[i])) - 1;

        g_array_append_val(step->targets, target);
    }
}

static Step take_step(Parser *parser, GPtrArray *labels)
{
    const char *line = line_at(parser, parser->next);
    GString *text = g_string_new(NULL);

    take_lines(parser, text, labels);
    return (Step){
        .text = g_string_free(text, FALSE),
        .offset = line - parser->copy,
        .is_table = *line == '.',
        .falls_through = !starts_with_word(line, WORDS("jmp", "ret", "b", "br")),
    };
}

static void take_function(Parser *parser, const char *name)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Function *function = g_new(Function, 1);

    *function = (Function){.name = g_strdup(name),
                           .section = g_str_has_prefix(parser->section, ".section")
                                          ? first_operand(parser->section)
                                          : g_strdup(parser->section),
                           .steps = g_array_new(FALSE, FALSE, sizeof(Step))};
    g_array_set_clear_func(function->steps, clear_step);
    while (parser->next < parser->lines->len &&
           !ends_function(line_at(parser, parser->next), name)) {
        char *label = label_of(line_at(parser, parser->next));

        if (label) {
            function->has_cold_part |= g_str_has_suffix(label, ".cold");
            g_hash_table_insert(places, label, GUINT_TO_POINTER(function->steps->len + 1));
            parser->next++;
        } else if (!take_placement(parser)) {
            Step step;

            g_ptr_array_add(labels, g_ptr_array_new_with_free_func(g_free));
            step = take_step(parser, labels->pdata[labels->len - 1]);
            g_array_append_val(function->steps, step);
        }
    }
    for (guint i = 0; i < labels->len; i++) {
        link_step(&g_array_index(function->steps, Step, i), labels->pdata[i], places);
    }
    parser->next++;
    parser->alignment = "";
    g_hash_table_replace(parser->assembly->functions, function->name, function);
}

static void take_next(Parser *parser)
{
    const char *line = line_at(parser, parser->next);
    g_autofree char *label = label_of(line);
    GString *rest = parser->assembly->rest;

    if (label && g_hash_table_contains(parser->typed, label)) {
        take_function(parser, label);
    } else if (label && g_str_has_prefix(label, ".LC") &&
               is_string(line_at(parser, parser->next + 1))) {
        while (is_string(line_at(parser, ++parser->next))) {
        }
        parser->alignment = "";
    } else if (starts_with_word(line, WORDS(".globl", ".global", ".weak", ".hidden"))) {
        g_ptr_array_add(parser->scopes, (gpointer)line_at(parser, parser->next++));
    } else if (take_placement(parser)) {
        return;
    } else if (strstr(parser->section, ".debug_")) {
        parser->next++;
    } else {
        if (label) {
            g_string_append_printf(rest, "%s %s\n", parser->section, parser->alignment);
            parser->alignment = "";
        }
        take_lines(parser, rest, NULL);
    }
}

static int compare_lines(gconstpointer left, gconstpointer right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

Assembly *assembly_parse(GBytes *source)
{
    gsize size;
    const char *bytes = g_bytes_get_data(source, &size);
    g_autofree char *copy = g_strndup(size ? bytes : "", size);
    g_autoptr(GPtrArray) lines = g_ptr_array_new(), scopes = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) typed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {g_new(Assembly, 1), copy, lines, names, typed, scopes, ".text", "", 0};

    *parser.assembly = (Assembly){
        g_bytes_ref(source), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, function_free),
        g_string_new(NULL)};
    for (char *rest = copy; rest;) {
        char *line = strsep(&rest, "\n");

        g_ptr_array_add(lines, g_strstrip(line));
    }
    find_names(&parser);
    while (parser.next < lines->len) {
        take_next(&parser);
    }
    g_ptr_array_sort(scopes, compare_lines);
    for (guint i = 0; i < scopes->len; i++) {
        add_line(&parser, scopes->pdata[i], parser.assembly->rest, NULL);
    }
    return parser.assembly;
}

void assembly_free(Assembly *assembly)
{
    g_bytes_unref(assembly->source);
    g_hash_table_unref(assembly->functions);
    g_string_free(assembly->rest, TRUE);
    g_free(assembly);
}
